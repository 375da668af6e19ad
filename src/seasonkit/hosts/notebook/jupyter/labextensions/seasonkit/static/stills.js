// A button under each saved picture of a question or a game. It is not in the file, so no export has a dead one.

import { ask, element, library, usesTheKit } from "./jupyter.js";

const LOOK = `display: block; min-height: 44px; margin: 8px 0; padding: 0 24px; border: 0; border-radius: 22px;
  background: #1f6f43; color: #fff; font: bold 1.15em system-ui, sans-serif; cursor: pointer`;

// "run", "carry on", or nothing for an output that is alive.
export const stillKind = (output) => output.metadata?.seasonkit?.still;

export const outputsOf = ({ outputs }) => Array.from({ length: outputs?.length ?? 0 }, (_, at) => outputs.get(at));

export async function activate(app) {
  const { NotebookActions } = await library("@jupyterlab/notebook");
  const ranIn = new WeakMap(); // by notebook, the cells that its kernel has been given
  NotebookActions.executionScheduled.connect((_actions, { notebook, cell }) => ranIn.get(notebook.model)?.add(cell.model.id));

  // First the cells above that it may need. One at a time, since one of them may stop with an error.
  async function run({ content, sessionContext }, cell) {
    const ran = ranIn.get(content.model);
    const above = content.widgets.slice(0, content.widgets.indexOf(cell));
    for (const one of [...above.filter(({ model }) => model.type === "code" && !ran.has(model.id)), cell]) {
      if (one.isDisposed || ran !== ranIn.get(content.model)) return;
      await NotebookActions.runCells(content, [one], sessionContext);
    }
    content.deselectAll();
    content.activeCellIndex = content.widgets.indexOf(cell);
    content.activate();
  }

  function button(panel, cell, kind, label) {
    const node = element("button", { className: "sk-still-button" }, label);
    node.style.cssText = LOOK;
    node.dataset.lmSuppressShortcuts = ""; // or Enter would open the cell's code
    node.onclick = async () => {
      Object.assign(node, { disabled: true }).style.opacity = 0.5;
      await (kind === "run" ? run(panel, cell) : app.commands.execute("seasonkit:carry-on")).catch(console.warn);
      Object.assign(node, { disabled: false }).style.opacity = 1;
    };
    return node;
  }

  function follow(panel) {
    const forget = () => ranIn.set(panel.model, new Set());
    let labels;
    forget();
    panel.sessionContext.statusChanged.connect((_session, status) => /restart|dead/.test(status) && forget());
    panel.sessionContext.kernelChanged.connect((_session, { oldValue }) => oldValue && forget());

    async function addButtons() {
      if (!usesTheKit(panel)) return;
      const words = await (labels ??= ask(app, panel.context.path, "stills"));
      for (const cell of panel.content.widgets ?? []) {
        const kinds = outputsOf(cell.model).map(stillKind);
        const last = kinds.map((kind) => Object.hasOwn(words, kind)).lastIndexOf(true);
        const place = cell.outputArea?.widgets[last]?.node.querySelector(".jp-OutputArea-output");
        if (place && !place.querySelector(".sk-still-button")) place.append(button(panel, cell, kinds[last], words[kinds[last]]));
      }
    }

    // Jupyter draws outputs late, and again when it reloads or trusts a notebook.
    const isJupyters = ({ target }) => !target.closest?.(".sk, .cm-editor");
    const changes = new MutationObserver((found) => found.some(isJupyters) && addButtons());
    changes.observe(panel.content.node, { childList: true, subtree: true });
    panel.disposed.connect(() => changes.disconnect());
    addButtons();
  }

  const followed = new WeakSet();
  function meet(panel) {
    if (followed.has(panel) || !panel.model?.cells) return;
    followed.add(panel);
    panel.context.ready.then(() => follow(panel));
  }
  app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void meet(panel) });
  for (const panel of app.shell.widgets("main")) meet(panel);
}
