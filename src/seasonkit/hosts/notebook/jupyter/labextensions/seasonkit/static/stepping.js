// Shift + Enter through a lesson: each press runs something new, and shows its output from the top.

import { library, usesTheKit } from "./jupyter.js";

const TAKING_OVER = ["wheel", "touchstart", "pointerdown", "keydown"];

// JupyterLab keeps the next cell in view, which pushes a tall output off the top.
// This follows the output as it grows, until she does anything herself.
function keepInView(notebook, cell) {
  const output = cell.outputArea.node;
  const scroller = notebook.outerNode;
  const done = new AbortController();

  function show() {
    const [box, frame] = [output, scroller].map((node) => node.getBoundingClientRect());
    if (done.signal.aborted || !box.height) return;
    const by = Math.min(box.top - frame.top - 4, Math.max(0, box.bottom - frame.bottom));
    if (Math.abs(by) >= 1) scroller.scrollTop += by;
  }

  const sizes = new ResizeObserver(show);
  sizes.observe(output);
  scroller.addEventListener("scroll", show, { signal: done.signal });
  for (const event of TAKING_OVER) addEventListener(event, () => done.abort(), { capture: true, passive: true, signal: done.signal });
  done.signal.addEventListener("abort", () => sizes.disconnect());
  return done;
}

export async function activate(app) {
  const { NotebookActions } = await library("@jupyterlab/notebook");
  let following;

  const lessonOf = (node) => {
    const panel = app.shell.currentWidget;
    return panel?.model?.cells && panel.content.node.contains(node) && usesTheKit(panel) ? panel.content : null;
  };

  // Only for a cell that she ran by itself: Run All leaves her where it always does.
  let wasStep = false;
  app.commands.commandExecuted.connect((_commands, { id }) => {
    if (!/^(notebook:run-cell(-and-select-next)?|runmenu:run)$/.test(id)) following?.abort();
  });
  NotebookActions.executionScheduled.connect((_actions, { notebook, cell }) => {
    following?.abort();
    if (cell.outputArea && lessonOf(cell.node) && !wasStep) following = keepInView(notebook, cell);
    wasStep = true;
    setTimeout(() => (wasStep = false));
  });

  // A question that a restart has cut off must be run again, so each kernel has its own list.
  const hasRun = new WeakMap();
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew({ content, sessionContext }) {
      const forget = () => hasRun.set(content, new WeakSet());
      forget();
      sessionContext.kernelChanged.connect(forget);
      sessionContext.statusChanged.connect((_context, status) => /restarting|dead/.test(status) && forget());
    },
  });
  NotebookActions.executed.connect((_actions, { notebook, cell }) => hasRun.get(notebook)?.add(cell));

  // A tap on a question or a game selects its cell, which has been run already.
  function goOn(event) {
    const isStep = event.key === "Enter" && event.shiftKey && !(event.ctrlKey || event.metaKey || event.altKey);
    const notebook = isStep && event.target.closest?.(".jp-OutputArea .sk") && lessonOf(event.target);
    const at = notebook ? notebook.widgets.findIndex((cell) => cell.node.contains(event.target)) : -1;
    const cell = notebook?.widgets?.[at];
    if (!cell || at + 1 === notebook.widgets.length || cell.model.isDirty || !hasRun.get(notebook)?.has(cell)) return;
    notebook.deselectAll();
    notebook.activeCellIndex = at + 1;
  }
  document.addEventListener("keydown", goOn, true); // after the screen's own, whose focus would select its cell again
}
