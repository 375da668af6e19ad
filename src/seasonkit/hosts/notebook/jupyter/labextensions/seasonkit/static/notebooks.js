// Prompt saving, Carry on and Start fresh, for notebooks that use the kit.

import { addButton, ask, cellsOf, library, usesTheKit } from "./jupyter.js";
import { outputsOf, stillKind } from "./stills.js";

const LOOK_MS = 2000; // between looks for changed code
const NOTES_MS = 10_000; // answers and moves are stored already; a save only brings their notes up to date

const codeOf = (panel) =>
  JSON.stringify(cellsOf(panel).map((cell) => [cell.sharedModel.getSource(), cell.executionCount, cell.outputs?.length]));
const drawingsOf = (panel) => [...panel.node.querySelectorAll(".sk")].map((root) => root.dataset.serial).join();

// One open notebook, kept in step with its file.
class OpenNotebook {
  constructor(app, panel) {
    Object.assign(this, { app, panel, context: panel.context, queue: Promise.resolve(), waiting: 0 });
    this.context.saveState.connect((_context, state) => (this.lastSave = { state }));
    panel.sessionContext.statusChanged.connect((_session, status) => /restart|dead/.test(status) && (this.toRun = null));
    this.inStep();
  }

  inStep() {
    this.saved = { code: codeOf(this.panel), drawings: drawingsOf(this.panel), at: performance.now() };
  }

  get hasNewCode() {
    return codeOf(this.panel) !== this.saved.code;
  }

  get hasNewNotes() {
    return drawingsOf(this.panel) !== this.saved.drawings;
  }

  // One job at a time, so that no save lands in the middle of a fresh start.
  inTurn(job) {
    this.waiting += 1;
    this.queue = this.queue.then(job).catch(console.warn).finally(() => (this.waiting -= 1));
  }

  ask(...action) {
    return ask(this.app, this.context.path, ...action);
  }

  look({ returning = false } = {}) {
    const saves = this.app.commands.isToggled("docmanager:toggle-autosave") && !this.panel.model.collaborative;
    if (this.waiting || !saves || !this.context.contentsModel.writable || !usesTheKit(this.panel)) return;
    const notesAreDue = this.hasNewNotes && performance.now() - this.saved.at > NOTES_MS;
    if (this.hasNewCode || notesAreDue) this.inTurn(() => this.sync({ save: true }));
    else if (returning) this.inTurn(() => this.sync({ save: false }));
  }

  // Another tab, or `seasonkit reset`, may have written the file. Jupyter would ask which to lose.
  async sync({ save }) {
    const before = this.lastSave;
    const file = await this.app.serviceManager.contents.get(this.context.path, { content: false, hash: true });
    if (this.lastSave !== before || before?.state === "started") return; // she is saving it herself
    if (file.hash !== this.context.contentsModel.hash) {
      if (!this.hasNewCode) return this.reload();
      if ((await this.ask("keep_copy")).html) return this.inStep(); // no copy, so the choice is hers after all
      this.context._updateContentsModel?.(file); // there is no public way to say "overwrite"
    } else if (!save) return;
    this.inStep(); // first, so that a save that fails is told once
    await this.context.save();
  }

  // As far as the last cell that she had run. One at a time, since she may have gone on past an error.
  async carryOn() {
    const { content, sessionContext } = this.panel;
    const reached = cellsOf(this.panel).findLastIndex((cell) => cell.executionCount || outputsOf(cell).some((one) => stillKind(one) !== "run"));
    const cells = (this.toRun = content.widgets.slice(0, reached + 1).filter((cell) => cell.model.type === "code"));
    const { NotebookActions } = await library("@jupyterlab/notebook");
    for (const cell of cells) {
      if (this.toRun !== cells || cell.isDisposed) return;
      await NotebookActions.runCells(content, [cell], sessionContext);
    }
    content.deselectAll();
    content.activeCellIndex = reached;
    await content.scrollToItem(reached);
  }

  async reload() {
    await this.context.revert();
    this.panel.model.sharedModel.clearUndoHistory();
    this.panel.model.dirty = false;
    this.inStep();
  }

  // `action` is a button of the dialog that the server draws.
  async startFresh(action) {
    await this.sync({ save: this.hasNewCode || this.hasNewNotes });
    if (action) await this.panel.sessionContext.restartKernel(); // it holds the last student's answers and functions
    const { html } = await this.ask(...(action ?? ["question"]));
    if (html) this.showDialog(html);
    else {
      await this.reload();
      this.panel.content.activeCellIndex = 0;
      await this.panel.content.scrollToItem(0);
    }
  }

  showDialog(html) {
    document.querySelector(".sk-fresh-start")?.remove();
    const dialog = Object.assign(document.createElement("dialog"), { className: "sk-fresh-start", innerHTML: html });
    dialog.setAttribute("aria-labelledby", "sk-fresh-start");
    for (const time of dialog.querySelectorAll("time")) {
      const style = { dateStyle: "full", timeStyle: "short" };
      time.textContent = new Date(time.dateTime).toLocaleString(dialog.firstChild.lang, style);
    }
    dialog.addEventListener("close", () => {
      dialog.remove();
      this.panel.content.activate(); // so that Shift + Enter runs a cell, and does not ask again
    });
    dialog.addEventListener("click", ({ target }) => {
      const action = JSON.parse(target.closest("button")?.dataset.do ?? "null");
      if (action?.[0] === "close") dialog.close();
      else if (action) {
        for (const button of dialog.querySelectorAll("button")) button.disabled = true;
        this.inTurn(() => this.startFresh(action).finally(() => dialog.close()));
      }
    });
    document.body.append(dialog);
    dialog.showModal();
  }

  async addButton() {
    const { label } = await this.ask("label");
    await addButton(this.panel, "seasonkit-start-fresh", label, "jp-mod-reject", () => this.inTurn(() => this.startFresh()));
  }
}

export function activate(app) {
  const open = new WeakMap();

  function follow(panel) {
    if (!panel?.context?.isReady || !panel.model?.cells) return null;
    if (!open.has(panel.context)) open.set(panel.context, new OpenNotebook(app, panel));
    const notebook = open.get(panel.context);
    if (notebook.panel.isDisposed) Object.assign(notebook, { panel, button: null }); // another view of it is left
    if (usesTheKit(panel)) notebook.button ??= notebook.addButton().catch(console.warn);
    return notebook;
  }

  function look(options) {
    for (const panel of app.shell.widgets("main")) follow(panel)?.look(options);
  }

  app.commands.addCommand("seasonkit:carry-on", { label: "Carry on", execute: () => follow(app.shell.currentWidget).carryOn() });
  app.commands.addCommand("seasonkit:start-fresh", {
    label: "Start fresh",
    execute() {
      const notebook = follow(app.shell.currentWidget);
      notebook.inTurn(() => notebook.startFresh());
    },
  });
  // As soon as it has loaded, so that not even her first key is taken for part of the file.
  app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel, context) => void context.ready.then(() => follow(panel)) });
  // Hand in asks for the cells as they stand, since the file may be behind them.
  document.addEventListener("seasonkit-notebook", ({ target, detail }) => {
    const panel = [...app.shell.widgets("main")].find((one) => one.node.contains(target) && one.model?.cells);
    if (panel) detail.cells = cellsOf(panel).map((cell) => cell.toJSON());
  });
  setInterval(look, LOOK_MS);
  addEventListener("focus", () => look({ returning: true }));
  document.addEventListener("visibilitychange", () => look({ returning: !document.hidden }));
}
