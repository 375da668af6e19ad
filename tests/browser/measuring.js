// Shows arranged views with the kit's own script, and says what is wrong with their layout.

const LEAST_TEXT_PX = 12;
const LEAST_TARGET_PX = 44;
const LONGEST_WORD = 20; // letters; anything longer, such as a file's path, may be broken
// What a child must find without scrolling. One of a choice of cards is enough.
const ALL_IN_SIGHT = `.sk-game .sk-go, button.die, .face, .lift, .row.lit, .strip button, .pager button,
  .felt > .sk-buttons button, .sk-question .sk-go, .prompt h2, .turn, .sk-waiting:not(:empty), .sk-notice button,
  .felt .fit-row:not(:has(> :nth-child(4))) > :is(.card, .place)`;
const ONE_IN_SIGHT = [".felt .fit button", ".hand .card", ".sk-months button"];
// Parts of a game that must not lie on each other.
const APART = `.sk-game .sk-tool, .scene, .turn, .news, .primer, .die, .faces, .meter, .same-dice, .garden,
  .verdict, .graph, .mats, .prompt, .felt, .hand, .pager, .sk-tabs > button`;

const state = { view: {}, offline: false };
const listeners = {};
const measured = new Map();
render({
  el: document.querySelector("main"),
  model: { get: (name) => state[name], on: (event, listener) => (listeners[event] = listener), send() {} },
});
const root = document.querySelector(".sk");

function show(view) {
  measured.clear();
  Object.assign(state, { view: { ...view, html: "" }, offline: Boolean(view.lost) });
  listeners["change:view"]();
  state.view = view;
  listeners["change:view"]();
  listeners["change:offline"]();
}

const nameOf = (node) => `${node.localName}.${node.getAttribute("class") ?? ""} “${node.textContent.replace(/\s+/g, " ").slice(0, 40)}”`;
const scrolls = (overflow) => ["auto", "scroll"].includes(overflow);
const shown = (selector) => [...root.querySelectorAll(selector)].filter((node) => node.getClientRects().length);
const acrossFits = (box, frame, slack = 1) => box.left >= frame.left - slack && box.right <= frame.right + slack;
const downFits = (box, frame, slack = 1) => box.top >= frame.top - slack && box.bottom <= frame.bottom + slack;

function* ancestors(node) {
  for (; node !== root.parentElement; node = node.parentElement) yield node;
}

function measure(node) {
  if (!measured.has(node)) {
    const { display, overflowX, overflowY, clipPath, fontSize } = getComputedStyle(node);
    measured.set(node, { display, overflowX, overflowY, clipPath, fontSize, frame: node.getBoundingClientRect() });
  }
  return measured.get(node);
}

// Text must stay inside each box around it, up to one that scrolls that way to show it.
function boxThatCuts(holder, box, lineSlack) {
  let [across, down] = [true, true];
  for (const node of ancestors(holder)) {
    const { display, overflowX, overflowY, frame } = measure(node);
    if (["inline", "contents"].includes(display)) continue;
    across &&= !scrolls(overflowX);
    down &&= !scrolls(overflowY);
    if ((across && !acrossFits(box, frame)) || (down && !downFits(box, frame, lineSlack))) return node;
  }
}

function* textProblems() {
  const [walker, range] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), new Range()];
  for (let text; (text = walker.nextNode()); ) {
    const holder = text.parentElement;
    range.selectNodeContents(text);
    const lines = range.getClientRects();
    if (!text.data.trim() || !lines.length || holder.closest("details:not([open]) > pre")) continue;
    if ([...ancestors(holder)].some((node) => measure(node).clipPath === "inset(50%)")) continue;
    const size = parseFloat(measure(holder).fontSize);
    if (size < LEAST_TEXT_PX) yield `${size} px text: ${nameOf(holder)}`;
    // A line's box is taller than its letters.
    const cutter = boxThatCuts(holder, range.getBoundingClientRect(), size / 4);
    if (cutter) yield `cut: “${text.data}” by ${nameOf(cutter)}`;
    for (const word of lines.length > 1 ? text.data.matchAll(/[\p{L}\p{N}]+/gu) : []) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const inPath = /\S*\/\S*\/\S*/.test(text.data);
      const pieces = [...range.getClientRects()].filter((piece) => piece.width > 1);
      if (pieces.length > 1 && word[0].length <= LONGEST_WORD && !inPath) yield `broken: ${word[0]}`;
    }
  }
}

function inSight(node) {
  const box = node.getBoundingClientRect();
  const frames = [...ancestors(node.parentElement)]
    .map(measure)
    .filter((outer) => outer.overflowY !== "visible")
    .map((outer) => outer.frame);
  return [...frames, new DOMRect(0, 0, innerWidth, innerHeight)].every((frame) => acrossFits(box, frame) && downFits(box, frame));
}

function* boxProblems() {
  if (document.documentElement.scrollWidth > innerWidth) yield "the page scrolls sideways";
  for (const node of shown("button, select, label:has(input), input[type=text]")) {
    if (Math.min(node.offsetWidth, node.offsetHeight) < LEAST_TARGET_PX) yield `small target: ${nameOf(node)}`;
  }
  for (const node of shown(ALL_IN_SIGHT)) if (!inSight(node)) yield `out of sight: ${nameOf(node)}`;
  for (const choice of ONE_IN_SIGHT) {
    if (shown(choice).length && !shown(choice).some(inSight)) yield `out of sight: every ${choice}`;
  }
  const parts = shown(APART).map((node) => [node, node.getBoundingClientRect()]);
  for (const [at, [node, a]] of parts.entries()) {
    for (const [other, b] of parts.slice(at + 1)) {
      const shared = Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
      if (shared > 1 && !node.contains(other)) yield `overlap: ${nameOf(node)} and ${nameOf(other)}`;
    }
  }
}

window.showView = show;
window.problemsOf = (view) => (show(view), [...new Set([...textProblems(), ...boxProblems()])]);
