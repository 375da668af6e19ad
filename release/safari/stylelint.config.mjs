// The first plugin reads Can I Use, which knows of nesting; the second reads MDN's finer tables.
const browsers = ["safari 16.0", "ios_saf 16.0"];

export default {
  plugins: ["stylelint-no-unsupported-browser-features", "stylelint-browser-compat"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        browsers,
        ignore: [
          "css-clip-path", // shapes work, and only a path in another file does not
          "css-display-contents", // it works on plain boxes, and is used on no others
          "css-resize", // an iPad's text box just has no handle to drag
          "css-scrollbar", // Safari's scroll bars take no room anyway
          "css-touch-action", // missing only on a Mac, which has no touch screen
          "fullscreen", // see the last rule
        ],
      },
    ],
    "plugin/browser-compat": [
      true,
      {
        browserslist: browsers,
        allow: {
          features: [
            "properties.accent-color", // it works, but does not adjust a tick's contrast
            "properties.outline", // it works, but its corners are square
            "properties.resize", // as above
            "properties.scrollbar-width", // as above
            "selectors.fullscreen", // see the last rule
          ],
        },
      },
    ],
    "media-feature-range-notation": "prefix",
    // Safari 16.0 drops a whole rule that names :fullscreen, except inside the forgiving :is().
    "selector-disallowed-list": [/(?<!:is\([^)]*):fullscreen/],
  },
};
