// Makes a slide as large as it can be while all of it is in view.

import { SCREEN } from "./cells.js";

const [WIDTH, HEIGHT] = [1280, 668]; // the stage that the sizes below are for
const LARGEST = 2;
const SMALLEST = 0.6; // what is still too long then scrolls
const BOARD_WIDTH = 1180; // in less, a screen is laid out as for a tablet. A game grows with the window by itself
const STRIP = 3; // a picture this many times wider than tall can go above the rest
const WORTH_IT = 1.12; // how much larger another layout must be than the usual one

export function keepFitted(stage, slide) {
  let scale = 1;
  let isTouched = false;
  let frame;
  const showing = (what) => [...slide.querySelectorAll(`.sk-slide-outputs :is(${what})`)].find((node) => node.offsetWidth);

  function fitsAt(size) {
    slide.style.setProperty("--scale", (scale = size));
    slide.style.setProperty("--room", `${stage.offsetHeight / size}px`);
    slide.style.setProperty("--across", stage.offsetWidth / size);
    slide.style.width = `${stage.offsetWidth / size}px`;
    const wide = [slide, ...slide.querySelectorAll(".jp-OutputArea-output, .jp-RenderedMarkdown")];
    return slide.offsetHeight * size <= stage.offsetHeight + 1 && wide.every((node) => node.scrollWidth <= node.clientWidth + 2);
  }

  // The size at which it fits, or 0.
  function shrink(layout, largest, smallest) {
    slide.dataset.layout = layout;
    for (let size = largest; ; size *= 0.95) {
      if (fitsAt(size)) return size;
      if (size < smallest) return 0;
    }
  }

  // The usual one first.
  function layouts() {
    if (isTouched) return [slide.dataset.layout]; // so that nothing jumps about under her finger
    const picture = slide.querySelector(".sk-slide-picture img");
    if (slide.matches(".sk-has-picture[data-kind=exercise]")) return ["stack"];
    if (slide.matches(".sk-has-code")) return showing(".sk, img") ? ["side"] : ["stack", "side"];
    if (picture?.naturalWidth > STRIP * picture?.naturalHeight) return ["stack", "side"];
    if (slide.matches(".sk-has-picture")) {
      if (showing(".sk-beside .sk-figure")) return ["side", "own-graphs"];
      return slide.querySelector(".sk-slide-picture :is(img, .sk)") ? ["side"] : ["side", "stack"];
    }
    if (!slide.matches("[data-kind=result]")) return ["stack"];
    return slide.matches(".sk-has-chart") ? ["stack", "row"] : ["stack", "side", "row"]; // beside words, a chart would be small
  }

  function fit() {
    const unit = Math.min(stage.offsetWidth / WIDTH, stage.offsetHeight / HEIGHT);
    const board = showing(`${SCREEN}:not(:has(.sk-asking))`);
    slide.classList.toggle("sk-has-game", Boolean(board?.querySelector(".sk-game")));
    slide.classList.toggle("sk-has-board", Boolean(board));
    slide.classList.toggle("sk-has-chart", Boolean(showing(".jp-RenderedImage, .jp-RenderedHTML img")));
    let largest = unit * Number(getComputedStyle(slide).getPropertyValue("--largest") || LARGEST);
    if (board) largest = Math.min(largest, slide.matches(".sk-has-game, .sk-has-code") ? 1 : stage.offsetWidth / BOARD_WIDTH);
    if (isTouched) largest = Math.min(largest, scale);
    const tried = layouts().map((layout) => ({ layout, size: shrink(layout, largest, unit * SMALLEST) }));
    const best = tried.reduce((usual, other) => (other.size > usual.size * WORTH_IT ? other : usual));
    slide.dataset.layout = best.layout;
    fitsAt(best.size || unit * SMALLEST);
    stage.style.overflow = best.size ? "clip" : "hidden auto";
  }

  function soon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fit);
  }

  function afresh() {
    isTouched = false;
    soon();
  }

  new ResizeObserver(afresh).observe(stage, { box: "border-box" });
  const sizes = new ResizeObserver(soon);
  for (const part of slide.children) sizes.observe(part);
  slide.addEventListener("load", soon, true);
  slide.addEventListener("pointerdown", () => (isTouched = true), true);
  return afresh;
}
