// A presentation's code cells. Each runs when its slide is reached, and again if what came before has changed.

import { element, library } from "../jupyter.js";

export const SCREEN = ".sk:has(> .sk-waiting)"; // one that takes taps, and no mere drawing of a position

export async function makeCells(deck, kernel, editorFactory, { code, outputs }) {
  const names = ["@jupyterlab/outputarea", "@jupyterlab/codeeditor", "@lumino/widgets"];
  const [{ OutputArea, OutputAreaModel }, { CodeEditor }, { Widget }] = await Promise.all(names.map(library));

  class Cell {
    isFresh = false;

    constructor({ id, source, kind, model, runs }) {
      Object.assign(this, { id, kind, model, runs, original: source, ran: source });
      this.text = new CodeEditor.Model({ mimeType: "text/x-python" });
      this.source = source;
      this.input = code.appendChild(element("div", { className: "sk-cell-code", hidden: true }));
      this.area = new OutputArea({ model: new OutputAreaModel({ trusted: true }), rendermime: kernel.rendermime });
      this.output = outputs.appendChild(element("div", { className: "sk-cell-output", hidden: true }));
      Widget.attach(this.area, this.output);
      for (const event of ["click", "input"]) this.output.addEventListener(event, () => this.outdateLater(), true);
    }

    get source() {
      return this.text.sharedModel.getSource();
    }

    set source(text) {
      this.text.sharedModel.setSource(text);
    }

    get isLive() {
      return Boolean(this.output.querySelector(`${SCREEN}, .jupyter-widgets`));
    }

    get isDue() {
      return !this.isFresh || this.source !== this.ran;
    }

    showCode() {
      this.input.hidden = false;
      this.editor ??= editorFactory({ host: this.input, model: this.text, config: { lineWrap: true, lineNumbers: false } });
    }

    // Answers are kept by name, but a game that has no `keep` would start again.
    outdateLater() {
      for (const later of cells.slice(cells.indexOf(this) + 1)) {
        if (!later.isLive || later.kind === "question" || /\bkeep\s*=/.test(later.source)) later.isFresh = false;
      }
    }

    async run() {
      Object.assign(this, { isFresh: true, ran: this.source });
      this.outdateLater();
      await OutputArea.execute(this.source === this.original ? this.runs : this.source, this.area, kernel.session, { cellId: this.id });
    }

    dispose() {
      for (const part of [this.editor, this.area, this.text]) part?.dispose();
      for (const node of [this.input, this.output]) node.remove();
    }
  }

  const cells = deck.cells.map((cell) => new Cell(cell));
  return cells;
}
