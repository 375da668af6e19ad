// Makes a slide as large as it can be while all of it is in view.

const [WIDTH, HEIGHT] = [1280, 668]; // the stage that the sizes below are for
const LARGEST = 2;
const SMALLEST = 0.6; // what is still too long then scrolls
const BOARD_WIDTH = 1100; // in less, a board is laid out as for a tablet

export function keepFitted(stage, slide) {
  let scale = 1;
  let isTouched = false;
  let frame;

  function fitsAt(size) {
    slide.style.setProperty("--scale", (scale = size));
    slide.style.setProperty("--room", `${stage.offsetHeight / size}px`);
    slide.style.width = `${stage.offsetWidth / size}px`;
    const wide = [slide, ...slide.querySelectorAll(".jp-OutputArea-output, .jp-RenderedMarkdown")];
    return slide.offsetHeight * size <= stage.offsetHeight + 1 && wide.every((node) => node.scrollWidth <= node.clientWidth + 2);
  }

  function fit() {
    const unit = Math.min(stage.offsetWidth / WIDTH, stage.offsetHeight / HEIGHT);
    const board = [...slide.querySelectorAll(".sk")].find((node) => node.offsetWidth && !node.querySelector(".sk-asking"));
    slide.classList.toggle("sk-has-game", Boolean(board?.querySelector(".sk-game")));
    slide.classList.toggle("sk-has-board", Boolean(board));
    let size = unit * Number(getComputedStyle(slide).getPropertyValue("--largest") || LARGEST);
    if (board) size = Math.min(size, board.getBoundingClientRect().width / BOARD_WIDTH);
    if (board?.querySelector(".sk-game")) size = Math.min(size, 1); // a game grows with the window by itself
    if (isTouched) size = Math.min(size, scale); // so that buttons do not jump about under her finger
    let fits = fitsAt(size);
    while (!fits && size > unit * SMALLEST) fits = fitsAt((size *= 0.95));
    stage.style.overflow = fits ? "clip" : "hidden auto";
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
