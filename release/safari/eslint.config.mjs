import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";

// Safari 16.0 has all of ES2022 but the two things named last. The browsers are in package.json.
export default [
  compat.configs["flat/recommended"],
  esx.configs["flat/restrict-to-es2022"],
  {
    settings: { lintAllEsApis: true },
    rules: { "es-x/no-class-static-block": "error", "es-x/no-regexp-lookbehind-assertions": "error" },
  },
];
