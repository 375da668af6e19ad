// Her notes and keys for the step, in a window that she can drag to her own screen.

import { element } from "../jupyter.js";
import { turnFor } from "./keys.js";

export class Notes {
  // `workbench` is a hidden part of the main page, since only there can Markdown be drawn.
  constructor(labels, sheet, workbench, turn) {
    Object.assign(this, { labels, sheet, workbench, turn });
  }

  // False if the browser would not allow it.
  open() {
    if (this.window?.closed === false) {
      this.window.focus();
      return true;
    }
    this.window = open("", "", "popup, width=560, height=720");
    if (!this.window) return false;
    const { labels, turn } = this;
    const page = this.window.document;
    this.place = element("b");
    this.step = element("main");
    this.plan = element("details", {}, element("summary", {}, labels.plan));
    this.mathematics = element("style");
    const buttons = [element("button", { onclick: () => turn(-1) }, labels.back), element("button", { onclick: () => turn(1) }, labels.next)];
    Object.assign(page.documentElement, { lang: labels.language, className: "sk-notes" });
    page.head.append(element("title", {}, labels.notes), element("link", { rel: "stylesheet", href: this.sheet }), this.mathematics);
    page.body.append(element("nav", {}, buttons[0], this.place, buttons[1]), this.step, this.plan);
    // A clicker speaks to whichever window was tapped last.
    page.addEventListener("keydown", (event) => {
      if (!turnFor(event)) return;
      event.preventDefault();
      turn(turnFor(event));
    });
    return true;
  }

  async show(deck, at, place, draw) {
    if (this.window?.closed !== false) return;
    const { labels } = this;
    const [slide, next] = deck.slides.slice(at);
    const models = deck.cells.filter(({ id, model }) => model && slide.cells.includes(id));
    const notes = [...slide.notes, ...models.map(({ model }) => `### ${labels.model}\n\n\`\`\`\`\n${model}\n\`\`\`\``)];
    const sources = [
      `## ${slide.title}`,
      notes.join("\n\n") || (slide.key.length ? "" : `*${labels.noNotes}*`),
      next ? `### ${labels.next} · ${next.title}\n\n${next.words}` : "",
      this.plan.children.length === 1 ? deck.plan : "",
    ];
    const turn = (this.newest = {});
    const drawn = await Promise.all(sources.map((source) => draw(source, this.workbench)));
    await new Promise((typeset) => setTimeout(typeset, /\$/.test(sources.join()) ? 300 : 0));
    for (const node of drawn) node.remove();
    if (turn !== this.newest) return;
    const [title, said, coming, plan] = drawn;
    coming.classList.add("sk-coming");
    this.place.textContent = place;
    this.step.replaceChildren(title, ...slide.key.map((key) => element("p", { className: "sk-key" }, key)), said, coming);
    if (sources.at(-1)) this.plan.append(plan);
    this.plan.hidden = !deck.plan;
    const rules = document.getElementById("MJX-CHTML-styles")?.sheet.cssRules ?? [];
    this.mathematics.textContent = [...rules].map((rule) => rule.cssText).join("\n");
  }

  close() {
    this.window?.close();
  }
}
