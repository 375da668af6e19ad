// A lesson on the big screen: one slide over the whole of JupyterLab, and a bar to turn it.

import { element } from "../jupyter.js";
import { makeCells } from "./cells.js";
import { keepFitted } from "./fitting.js";
import { Kernel } from "./kernel.js";
import { turnFor } from "./keys.js";
import { markdownFor } from "./markdown.js";
import { Notes } from "./notes.js";

const SHEET = new URL("presenter.css", import.meta.url).href;
await new Promise((loaded) => document.head.append(element("link", { rel: "stylesheet", href: SHEET, onload: loaded, onerror: loaded })));

const filled = (label, fields) => label.replace(/\{(\w+)\}/g, (_all, name) => fields[name]);
const part = (name, ...children) => element("div", { className: `sk-slide-${name}` }, ...children);

export class Presenter {
  cells = [];
  queue = Promise.resolve();
  listening = new AbortController();

  constructor(app, panel, labels) {
    Object.assign(this, { app, panel, labels, shelf: `seasonkit presented ${panel.context.path}` });
    const actions = {
      back: () => this.turn(-1),
      next: () => this.turn(1),
      carryOn: () => this.begin(this.bookmark),
      stop: () => this.kernel.interrupt(),
      model: () => this.bringInModel(),
      run: () => this.runAgain(),
      code: () => this.showCode(!this.isCodeOpen),
      notes: () => (this.notes.open() ? this.showNotes() : (this.status.textContent = labels.blocked)),
      full: () => this.toggleFullScreen(),
      close: () => this.close(),
    };
    const button = ([name, onclick]) => [name, element("button", { onclick, className: `sk-${name}-button` }, labels[name])];
    const buttons = (this.buttons = Object.fromEntries(Object.entries(actions).map(button)));
    const { back, next, ...tools } = buttons;
    this.parts = Object.fromEntries(["title", "words", "picture", "code", "outputs"].map((name) => [name, part(name)]));
    this.slide = element("section", { className: "sk-slide" }, ...Object.values(this.parts));
    this.stage = part("stage", this.slide);
    this.status = element("span", { role: "status" });
    const workbench = part("workbench");
    const bar = element("nav", {}, back, this.status, next, part("gap"), ...Object.values(tools));
    this.node = element("div", { className: "sk-presenter", lang: labels.language, tabIndex: -1 }, this.stage, bar, workbench);
    this.node.toggleAttribute("data-jp-suppress-context-menu");
    this.notes = new Notes(labels, SHEET, workbench, (by) => this.turn(by));
    this.fit = keepFitted(this.stage, this.slide);

    const options = { capture: true, signal: this.listening.signal };
    addEventListener("keydown", (event) => this.press(event), options);
    addEventListener("pagehide", () => this.notes.close(), options);
    document.body.append(this.node);
    app.shell.node.inert = true;
  }

  // Where she had got to last time, which outlasts a reload.
  get bookmark() {
    return JSON.parse(localStorage.getItem(this.shelf));
  }

  markPlace() {
    const edits = this.cells.filter((cell) => cell.source !== cell.original).map(({ original, source }) => [original, source]);
    if (this.deck && (this.at || this.isUsed)) localStorage.setItem(this.shelf, JSON.stringify({ work: this.deck.work, at: this.at, edits }));
  }

  get showing() {
    return this.cells.filter((cell) => this.deck?.slides[this.at].cells.includes(cell.id));
  }

  // Afresh, or from a bookmark.
  async begin(from) {
    this.tell(this.labels.preparing);
    await this.kernel?.stop();
    for (const cell of this.cells.splice(0)) cell.dispose();
    const kernel = (this.kernel = new Kernel(this.app, this.panel));
    const notebook = this.panel.model.toJSON();
    const deck = await kernel.start(notebook, from?.work).catch((error) => ({ problem: error.message }));
    if (kernel.isStopped) return;
    if (deck.problem) return this.tell(this.labels.refused, deck.problem);
    this.draw = await markdownFor(notebook, kernel.rendermime);
    this.cells = await makeCells(deck, kernel, this.panel.content.contentFactory.editorFactory, this.parts);
    const edits = new Map(from?.edits);
    for (const cell of this.cells) cell.source = edits.get(cell.original) ?? cell.source;
    kernel.session.statusChanged.connect((_session, status) => {
      if (kernel.isStopped || !/restarting|dead/.test(status)) return;
      this.tell(this.labels.stopped);
      this.offerToCarryOn();
    });
    Object.assign(this, { deck, isUsed: Boolean(from), queue: Promise.resolve() });
    this.parts.outputs.onclick = this.parts.outputs.oninput = () => this.markPlace((this.isUsed = true));
    await this.show(Math.min(from?.at ?? 0, deck.slides.length - 1));
  }

  // In place of the lesson.
  tell(heading, detail = "") {
    this.deck = null;
    for (const [name, button] of Object.entries(this.buttons)) button.hidden = name !== "close";
    this.slide.className = "sk-slide";
    this.parts.title.replaceChildren(element("h2", {}, heading));
    this.parts.words.replaceChildren(element("p", { role: "alert" }, detail));
    this.parts.picture.replaceChildren();
    for (const cell of this.cells) cell.input.hidden = cell.output.hidden = true;
    this.status.textContent = "";
    this.node.ariaBusy = heading === this.labels.preparing;
    this.node.focus();
    this.fit();
  }

  offerToCarryOn() {
    const { bookmark } = this;
    const textContent = filled(this.labels.carryOn, { step: bookmark?.at + 1 });
    Object.assign(this.buttons.carryOn, { textContent, hidden: !bookmark || bookmark.work === this.deck?.work });
  }

  turn(by) {
    if (this.deck?.slides[this.at + by]) this.show(this.at + by);
  }

  async show(at) {
    this.at = at;
    const { buttons, deck, parts, showing, labels } = this;
    const slide = deck.slides[at];
    const beside = this.cells.find((cell) => cell.id === slide.beside && !cell.isLive);
    this.node.focus();
    this.markPlace();
    for (const name of ["back", "next", "notes", "full"]) buttons[name].hidden = false;
    [buttons.back.disabled, buttons.next.disabled] = [at === 0, at === deck.slides.length - 1];
    buttons.code.hidden = !showing.length;
    this.offerToCarryOn();
    this.status.textContent = filled(labels.place, { step: at + 1, count: deck.slides.length });
    this.node.style.setProperty("--progress", (at + 1) / deck.slides.length);

    for (const cell of this.cells) cell.output.hidden = !showing.includes(cell);
    for (const name of ["title", "words", "picture"]) parts[name].replaceChildren();
    if (beside) parts.picture.append(...[...beside.output.children].map((node) => node.cloneNode(true)));
    this.slide.dataset.kind = showing.at(-1)?.kind ?? "words";
    this.slide.classList.toggle("sk-has-picture", Boolean(slide.picture || beside));
    this.showCode(["exercise", "definition"].includes(this.slide.dataset.kind));
    this.showNotes();
    const texts = { title: slide.title && `## ${slide.title}`, words: slide.words, picture: slide.picture };
    const drawing = Object.entries(texts).map(([name, text]) => text && this.draw(text, parts[name]));
    await this.catchUp(Promise.all(drawing));
  }

  // Runs whatever this slide needs, in the lesson's order, and nothing that comes after it.
  catchUp(drawing) {
    const { deck, cells } = this;
    const isNeeded = (cell) => deck === this.deck && deck.slides.slice(0, this.at + 1).some((slide) => slide.cells.includes(cell.id));
    this.node.ariaBusy = true;
    this.buttons.stop.hidden = false; // the style sheet shows it only if the wait is long
    const turn = (this.queue = this.queue.then(async () => {
      for (let cell; (cell = cells.find((one) => one.isDue && isNeeded(one))); ) await cell.run().catch(console.warn);
      await drawing;
      if (turn !== this.queue || deck !== this.deck) return;
      this.buttons.stop.hidden = true;
      this.node.ariaBusy = false;
      this.fit();
    }));
    return turn;
  }

  showCode(isOpen) {
    const { buttons, showing } = this;
    const isTask = ["exercise", "definition"].includes(this.slide.dataset.kind);
    this.isCodeOpen = buttons.code.ariaPressed = isOpen;
    for (const cell of this.cells) cell.input.hidden = true;
    for (const cell of isOpen ? showing.slice(isTask ? -1 : 0) : []) cell.showCode();
    buttons.run.hidden = !isOpen;
    buttons.model.hidden = !isOpen || !showing.at(-1).model;
    buttons.model.ariaPressed = isOpen && showing.at(-1).source === showing.at(-1).model;
    this.slide.classList.toggle("sk-has-code", isOpen);
    this.fit();
  }

  runAgain() {
    this.showing.at(-1).isFresh = false;
    this.markPlace((this.isUsed = true));
    return this.catchUp();
  }

  // A second tap brings back what the class had written.
  bringInModel() {
    const cell = this.showing.at(-1);
    if (cell.source === cell.model) cell.source = cell.attempt ?? cell.original;
    else [cell.attempt, cell.source] = [cell.source, cell.model];
    this.showCode(true);
    return this.runAgain();
  }

  showNotes() {
    this.notes.show(this.deck, this.at, this.status.textContent, this.draw);
  }

  toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen?.().catch(console.warn);
  }

  actionFor(event) {
    const { key, target } = event;
    if (turnFor(event)) return () => this.turn(turnFor(event));
    if (key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey) && this.deck) {
      return target.closest(".cm-editor") ? () => this.runAgain() : () => this.turn(1);
    }
    if (key === "F5") return () => this.toggleFullScreen(); // a clicker's Start button
    if (key === "Escape") return target.closest(".cm-editor, input, textarea") ? () => this.node.focus() : () => this.close();
  }

  press(event) {
    if (event.target.closest(".jp-Dialog")) return;
    event.target.toggleAttribute("data-lm-suppress-shortcuts", this.node.contains(event.target));
    const action = this.actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    action();
  }

  async close() {
    this.markPlace();
    this.deck = null;
    this.listening.abort();
    this.notes.close();
    for (const cell of this.cells) cell.dispose();
    this.node.remove();
    this.app.shell.node.inert = false;
    if (document.fullscreenElement) document.exitFullscreen();
    this.panel.content.activate();
    await this.kernel.stop();
  }
}
