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
    Object.assign(this, { app, panel, labels });
    const actions = {
      back: () => this.turn(-1),
      next: () => this.turn(1),
      stop: () => this.kernel.interrupt(),
      model: () => this.bringInModel(),
      run: () => this.runAgain(),
      code: () => this.toggleCode(),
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
    this.earlier = element("select", { title: labels.carryOn });
    const bar = element("nav", {}, back, this.status, next, part("gap"), this.earlier, ...Object.values(tools));
    this.node = element("div", { className: "sk-presenter", lang: labels.language, tabIndex: -1 }, this.stage, bar, workbench);
    for (const name of ["data-jp-suppress-context-menu", "data-lm-suppress-shortcuts"]) this.node.toggleAttribute(name);
    this.parts.outputs.onclick = this.parts.outputs.oninput = () => this.markPlace();
    this.notes = new Notes(labels, SHEET, workbench, (by) => this.turn(by));
    this.fit = keepFitted(this.stage, this.slide);

    const options = { capture: true, signal: this.listening.signal };
    addEventListener("keydown", (event) => this.press(event), options);
    addEventListener("pagehide", () => this.notes.close(), options);
    document.body.append(this.node);
    app.shell.node.inert = true;
  }

  // On disk with the games and answers, so that she can carry on another day.
  markPlace() {
    if (!this.deck) return;
    const place = { work: this.deck.work, at: this.at, edits: this.edits };
    if (JSON.stringify(place) !== JSON.stringify(this.place)) this.kernel.mark((this.place = place));
  }

  get edits() {
    return this.cells.filter((cell) => cell.source !== cell.original).map(({ original, source }) => [original, source]);
  }

  get showing() {
    return this.cells.filter((cell) => this.deck?.slides[this.at].cells.includes(cell.id));
  }

  // Afresh, or from an earlier place.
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
      if (kernel.isStopped || !this.deck || !/restarting|dead/.test(status)) return;
      const place = { work: deck.work, at: this.at, edits: this.edits, time: Date.now() / 1000 };
      this.tell(this.labels.stopped);
      this.offerToCarryOn([place]);
    });
    Object.assign(this, { deck, place: null, queue: Promise.resolve() });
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
    this.offerToCarryOn([]);
    this.node.ariaBusy = heading === this.labels.preparing;
    this.node.focus();
    this.fit();
  }

  offerToCarryOn(places) {
    const { earlier, labels } = this;
    const when = (time) => new Date(time * 1000).toLocaleString(`${labels.language}-CA`, { dateStyle: "medium", timeStyle: "short" });
    const options = places.map(({ at, time }) => new Option(`${filled(labels.step, { step: at + 1 })} · ${when(time)}`));
    earlier.replaceChildren(new Option(labels.carryOn), ...options);
    earlier.hidden = !places.length;
    earlier.onchange = () => this.begin(places[earlier.selectedIndex - 1]);
  }

  turn(by) {
    if (this.deck?.slides[this.at + by]) this.show(this.at + by);
  }

  async show(at) {
    this.at = at;
    const { buttons, deck, parts, showing, labels } = this;
    const slide = deck.slides[at];
    this.node.focus();
    if (at || this.place) this.markPlace();
    for (const name of ["back", "next", "notes", "full"]) buttons[name].hidden = false;
    [buttons.back.disabled, buttons.next.disabled] = [at === 0, at === deck.slides.length - 1];
    buttons.code.hidden = !showing.length;
    this.offerToCarryOn(at ? [] : deck.earlier);
    this.status.textContent = filled(labels.place, { step: at + 1, count: deck.slides.length });
    this.node.style.setProperty("--progress", (at + 1) / deck.slides.length);

    for (const cell of this.cells) cell.output.hidden = !showing.includes(cell);
    for (const name of ["title", "words", "picture"]) parts[name].replaceChildren();
    this.showBeside();
    this.slide.dataset.kind = showing.at(-1)?.kind ?? "words";
    this.slide.classList.toggle("sk-has-picture", Boolean(slide.picture || slide.beside));
    this.showCode(slide.is_about_code || Boolean(this.wantsCode && this.slide.dataset.kind === "result"));
    this.showNotes();
    const texts = { title: slide.title && `## ${slide.title}`, words: slide.words, picture: slide.picture };
    const drawing = Object.entries(texts).map(([name, text]) => text && this.draw(text, parts[name]));
    await this.catchUp(Promise.all(drawing));
  }

  // A likeness of an earlier result or game, which has its own slide.
  showBeside() {
    const likeness = this.cells.find((cell) => cell.id === this.deck.slides[this.at].beside)?.area.node.cloneNode(true);
    if (!likeness) return;
    likeness.inert = Boolean(likeness.querySelector(".sk"));
    this.parts.picture.replaceChildren(likeness);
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
      this.showBeside();
      if (this.showing.length && !this.showing.at(-1).area.model.length) this.showCode(true); // or the slide would be bare
      this.buttons.stop.hidden = true;
      this.node.ariaBusy = false;
      this.fit();
    }));
    return turn;
  }

  // Once she has asked for a result's code, she gets the next one's too.
  toggleCode() {
    this.showCode(!this.isCodeOpen);
    if (this.slide.dataset.kind === "result") this.wantsCode = this.isCodeOpen;
  }

  showCode(isOpen) {
    const { buttons, showing } = this;
    this.isCodeOpen = buttons.code.ariaPressed = isOpen;
    for (const cell of this.cells) cell.input.hidden = true;
    const isClutter = (cell) => cell.kind === "set-up" && this.deck.slides[this.at].is_about_code;
    for (const cell of showing) if (isOpen && !isClutter(cell)) cell.showCode();
    buttons.run.hidden = !isOpen;
    buttons.model.hidden = !isOpen || !showing.at(-1).model;
    buttons.model.ariaPressed = isOpen && showing.at(-1).source === showing.at(-1).model;
    this.slide.classList.toggle("sk-has-code", isOpen);
    this.fit();
  }

  runAgain() {
    this.showing.at(-1).isFresh = false;
    this.markPlace();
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
    // It never closes: a clicker's Stop button sends it too, and her notebook behind has the keys.
    if (key === "Escape") return () => this.node.focus();
  }

  press(event) {
    if (event.target.closest(".jp-Dialog")) return;
    const action = this.actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    action();
  }

  async close() {
    if (this.place || this.edits.length) this.markPlace();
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
