// Shows the HTML that Python draws, and sends taps back. It knows nothing about the games.

const DOUBLE_TAP_MS = 350;
const DOUBLE_CLICK_MS = 500;
const DOUBLE_TAP_PX = 30;
const QUIET_MS = 800; // with no tap or key, before a guarded button works
const QUIET_UNDER_FINGER_MS = 2000;
const SMALLEST_FIT = 0.5;
const PATIENCE_MS = 6000;
// Jupyter drops the connection at 10 MB. Every reader refuses a file long before this cut.
const UPLOAD_BYTES = 8_000_000;
const PIECE_BYTES = 2_000_000;
// JupyterLab takes Enter, arrows and letters as shortcuts, unless the focused element has this.
const OWN_KEYS = "data-lm-suppress-shortcuts";
const EDITING_KEYS = /^([acvxyz]|Arrow\w+|Home|End|Backspace|Delete)$/i;
const TYPED = "input[type=text], textarea";

const keyOf = (node) => node.dataset?.key ?? node.dataset?.do;

// A new row above the one that is being typed in must not take its place.
const comesBefore = (fresh, old, next) =>
  old.dataset?.key !== undefined && old.dataset.key !== keyOf(fresh) && old.dataset.key === next?.dataset?.key;

// Changes only what differs, so that focus, a half-made tap and running animations survive.
function morph(shown, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((fresh, index) => {
    const old = shown.childNodes[index];
    if (!old) shown.append(fresh);
    else if (comesBefore(fresh, old, children[index + 1])) old.before(fresh);
    else if (old.nodeName !== fresh.nodeName || keyOf(old) !== keyOf(fresh)) old.replaceWith(fresh);
    else if (old.dataset?.asks || old.isEqualNode(fresh)) return;
    else if (old.nodeType !== Node.ELEMENT_NODE) old.nodeValue = fresh.nodeValue;
    else {
      for (const name of old.getAttributeNames()) {
        if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      }
      for (const { name, value } of fresh.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      morph(old, fresh);
    }
  });
  while (shown.childNodes.length > children.length) shown.lastChild.remove();
}

function keepFocus(page, focused) {
  if (focused !== page && focused.isConnected && !focused.disabled) return;
  const key = keyOf(focused);
  const usable = [...page.querySelectorAll("button:enabled:not([data-guard])")];
  const same = key && usable.find((button) => keyOf(button) === key);
  const next = same || page.querySelector("[data-focus]:not(:disabled)") || page;
  next.focus({ preventScroll: true }); // a board must not move under a finger
  if (next.matches("h2, h3, h4")) next.scrollIntoView({ block: "nearest" }); // but a new page must be seen
}

// On a phone, a form that a tap opens may lie below the screen. Safari gives a tapped button no focus to follow.
function showOpened(form) {
  form?.querySelector("[data-focus]").focus({ preventScroll: true });
  form?.scrollIntoView({ block: form.offsetHeight > innerHeight ? "start" : "nearest" });
}

// Nobody can scroll a projector, so the students' answers shrink until they are all in the window.
// Where that would be too small to read, the longest are cut short.
function fitAnswers(root) {
  const answers = root.querySelector(".sk-exhibit .chosen");
  if (!answers) return;
  const overflows = () => answers.getBoundingClientRect().bottom - root.getBoundingClientRect().top > innerHeight - 24;
  answers.removeAttribute("style");
  for (let fit = 0.94; fit > SMALLEST_FIT && overflows(); fit *= 0.94) answers.style.setProperty("--fit", fit);
  for (let lines = 32; lines && overflows(); lines--) answers.style.setProperty("--lines", lines);
}

function placeNotice(root, cause) {
  const notice = root.querySelector(".sk-notice");
  if (!notice) return;
  const frame = root.getBoundingClientRect();
  const last = Math.min(frame.bottom, innerHeight) - notice.offsetHeight - 8;
  const below = (cause?.bottom ?? 50) + frame.top + 8;
  const top = below <= last ? below : Math.min(last, (cause?.top ?? 0) + frame.top - notice.offsetHeight - 8);
  notice.style.top = `${Math.max(top, frame.top, 0) - frame.top + root.scrollTop}px`;
}

function toggleFullScreen(root) {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (root.classList.contains("sk-full")) root.classList.remove("sk-full");
  else if (document.fullscreenEnabled) root.requestFullscreen();
  else root.classList.add("sk-full"); // some tablets, and pages inside a frame
}

// Where files are too much together, only the largest are cut.
function longestUncut(sizes, most = UPLOAD_BYTES) {
  let room = most;
  for (const [at, size] of sizes.sort((a, b) => a - b).entries()) {
    const share = Math.floor(room / (sizes.length - at));
    if (size > share) return share;
    room -= size;
  }
  return most;
}

function saveFile(name, data) {
  const href = URL.createObjectURL(new Blob([data]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Under Voilà, this tells one visitor's work from another's.
function browserId() {
  try {
    return (localStorage.seasonkitBrowser ??= Math.random().toString(36).slice(2));
  } catch {
    return "";
  }
}

// A button marked data-guard lifts a curtain or leaves a result. When a tap brings one up, it
// stays shut until the taps and keys have stopped, so that repeating that tap cannot press it.
function guardButtons(root) {
  let known = new Set();
  let shut = false;
  let timer, finger;
  const buttons = () => [...root.querySelectorAll("button[data-guard]")];

  function apply() {
    for (const button of buttons()) button.disabled = shut;
  }

  function wait() {
    const underFinger = buttons().some((button) => {
      const { left, right, top, bottom } = button.getBoundingClientRect();
      const outside = Math.max(left - finger?.x, finger?.x - right, top - finger?.y, finger?.y - bottom);
      return outside < DOUBLE_TAP_PX;
    });
    clearTimeout(timer);
    timer = setTimeout(() => apply((shut = false)), underFinger ? QUIET_UNDER_FINGER_MS : QUIET_MS);
  }

  root.addEventListener("pointerdown", (event) => {
    const near = finger && Math.hypot(event.clientX - finger.x, event.clientY - finger.y) < 2 * DOUBLE_TAP_PX;
    if (!shut) finger = { x: event.clientX, y: event.clientY };
    else if (near) wait();
  });
  root.addEventListener("keydown", (event) => {
    if (!shut) finger = null;
    else if (["Enter", " "].includes(event.key)) wait();
  });
  return (afterTap) => {
    const keys = buttons().map(keyOf);
    if (afterTap && keys.some((key) => !known.has(key))) wait((shut = true));
    known = new Set(keys);
    apply();
  };
}

export const canDraw = () => CSS.supports("container-type: size") && CSS.supports("selector(:has(a))");

function render({ model, el }) {
  if (!canDraw()) {
    el.textContent = model.get("view").old ?? "";
    return;
  }
  el.innerHTML = `<div class="sk" role="group">
    <div tabindex="-1"></div><p class="sk-waiting" role="status"></p>
    <div class="sk-spoken" aria-live="polite"></div><input type="file" hidden></div>`;
  const root = el.firstChild;
  const [page, waiting, spoken, chooser] = root.children;
  const asker = Math.random().toString(36);
  const guard = guardButtons(root);
  const voice = readAloud(root, page);
  let view, timer, patience, lastTap, lastAction, upload, cause;
  let sent = 0;
  let tapped = false;
  let greeted = false;
  let sending; // an upload that goes in pieces
  const typing = holdTyping(root, send);

  function send(message, buffers) {
    patience ??= setTimeout(() => model.get("offline") || (waiting.textContent = view?.waiting ?? ""), PATIENCE_MS);
    model.send({ ...message, asker, mark: `${asker} ${++sent}` }, undefined, buffers);
    return sent;
  }

  // A tap on an old drawing is dropped, unless its control means the same on every one (data-always).
  function act(action, control) {
    if (model.get("offline")) return;
    typing.sendAll();
    tapped = true;
    const held = page.querySelector("[data-gathers]") ? typing.inNotebook(view.work) : undefined;
    const message = { do: JSON.parse(action), held, stamp: control?.hasAttribute("data-always") ? undefined : view.stamp };
    // JupyterLab's extension answers this with the notebook as it stands, saved or not.
    const form = page.querySelector("form[data-notebook]");
    const detail = {};
    if (form?.dataset.do === action) root.dispatchEvent(new CustomEvent("seasonkit-notebook", { bubbles: true, detail }));
    if (detail.cells) sendInPieces(message, [new File([JSON.stringify(detail.cells)], "cells")], form.dataset.most);
    else send(message);
  }

  // For a control with data-most. Each piece waits for Python's answer to the last.
  function sendInPieces(message, files, most) {
    const longest = longestUncut(files.map((file) => file.size), Number(most));
    const sizes = files.map((file) => (file.size > longest ? null : file.size));
    const whole = new Blob(files.filter((file) => file.size <= longest));
    sending = { message: { ...message, files: files.map((file) => file.name), sizes }, whole, at: 0 };
    sendPiece(sending);
  }

  async function sendPiece(upload) {
    const { message, whole, at } = upload;
    Object.assign(upload, { at: at + PIECE_BYTES, awaited: Infinity });
    // A file that can no longer be read sends nothing, and Python says that it did not arrive.
    const piece = await whole.slice(at, upload.at).arrayBuffer().catch(() => new ArrayBuffer(0));
    if (upload !== sending) return;
    if (upload.at >= whole.size) sending = null;
    upload.awaited = send({ ...(sending ? {} : message), piece: at }, [piece]);
  }

  function showUpload() {
    root.querySelector(":scope > .sk-progress")?.remove();
    if (!sending) return;
    const bar = Object.assign(document.createElement("progress"), { value: sending.at / sending.whole.size });
    root.appendChild(Object.assign(document.createElement("label"), { className: "sk-progress" })).append(view.moment, bar);
  }

  // A frame with data-asks holds something large, which is asked for once and not drawn again.
  function fillFrames() {
    for (const frame of page.querySelectorAll("iframe[data-asks]:not([srcdoc])")) {
      frame.asked ||= send({ do: JSON.parse(frame.dataset.asks), live: true });
    }
  }

  function noteCause(control) {
    const [box, frame] = [control, root].map((node) => node.getBoundingClientRect());
    cause = { top: box.top - frame.top, bottom: box.bottom - frame.top };
  }

  // Computers wait while nobody can see them play, and while their last move is being read aloud.
  function playLater() {
    const [pause, action] = view.later;
    timer = setTimeout(() => {
      const seen = !document.hidden && (root.checkVisibility?.() ?? root.getClientRects().length);
      if (seen && !pause) send({ do: JSON.parse(action), live: true });
      else if (seen && !voice.busy()) act(action);
      else timer = setTimeout(playLater, 500);
    }, pause);
  }

  function show() {
    view = model.get("view");
    if (view.html === undefined) return;
    const [who, number] = `${view.answering}`.split(" ");
    const answered = who === asker && Number(number) === sent;
    if (who === asker) typing.answered(Number(number));
    if (who === asker && sending?.awaited <= Number(number)) sendPiece(sending);
    showUpload();
    clearTimeout(timer);
    if (answered) {
      patience = clearTimeout(patience);
      waiting.textContent = "";
      typing.recover(view.work);
    }
    const focused = page.contains(document.activeElement) && document.activeElement;
    const wasOpen = page.querySelector("[data-opens]");
    const wanted = document.createElement("template");
    wanted.innerHTML = view.html;
    if (root.lang !== view.language) root.lang = view.language; // setting it restyles everything
    root.setAttribute("aria-label", view.name);
    morph(page, wanted.content);
    typing.setFields();
    typing.sendNext();
    guard(tapped);
    voice.drawn();
    placeNotice(root, cause);
    fitAnswers(root);
    if (focused) keepFocus(page, focused);
    if (greeted && who === asker && !wasOpen) showOpened(page.querySelector("[data-opens]"));
    // A new node each time, so that the same sentence twice is spoken twice.
    if (view.say) spoken.replaceChildren(Object.assign(document.createElement("p"), { textContent: view.say }));
    if (view.later) playLater();
    greeted ||= answered;
    // Until Python has answered once, this drawing may be about to give way to kept work.
    page.inert = !greeted;
    if (greeted) root.dataset.serial = view.serial;
    if (greeted) fillFrames();
  }

  function showConnection() {
    const offline = model.get("offline");
    waiting.textContent = offline ? (view?.offline ?? "") : "";
    root.classList.toggle("sk-offline", offline);
    if (offline) {
      clearTimeout(timer);
      patience = clearTimeout(patience);
      typing.lost();
      if (sending) sending.awaited = 0; // it goes on, and Python says if a piece was lost
      for (const frame of page.querySelectorAll("iframe")) frame.asked = false;
    } else if (!greeted) send({ browser: browserId() });
  }

  // Python may answer between the two halves of a double tap, so the stamp alone is not enough.
  function isDoubleTap(event, button) {
    if (event.detail === 0) return false; // a key, not a pointer
    const near = lastTap && Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < DOUBLE_TAP_PX;
    const limit = event.detail > 1 ? DOUBLE_CLICK_MS : DOUBLE_TAP_MS;
    const counting = "counter" in button.dataset && button.dataset.do === lastAction;
    if (near && !counting && event.timeStamp - lastTap.timeStamp < limit) return true;
    [lastTap, lastAction] = [event, button.dataset.do];
    return false;
  }

  // Runs before JupyterLab sees a key: plain keys are the screen's, and shortcuts are Jupyter's.
  function shareKeys(event) {
    const { target, key } = event;
    if (!page.contains(target)) return;
    const runsCell = key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    const editing = target.matches(TYPED) && EDITING_KEYS.test(key);
    const shortcut = runsCell || ((event.ctrlKey || event.metaKey) && !event.altKey && !editing);
    target.toggleAttribute(OWN_KEYS, !shortcut);
    if (runsCell && root.closest(".jp-Notebook")) page.focus({ preventScroll: true });
  }

  page.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-do]");
    if (!button || isDoubleTap(event, button)) return;
    noteCause(button);
    if ("fullScreen" in button.dataset) toggleFullScreen(root);
    else if (button.dataset.accept) {
      upload = { do: JSON.parse(button.dataset.do), most: button.dataset.most };
      Object.assign(chooser, { accept: button.dataset.accept, multiple: "several" in button.dataset });
      chooser.click();
    } else act(button.dataset.do, button);
  });
  page.addEventListener("keydown", (event) => {
    if (event.key === "Escape") root.classList.remove("sk-full");
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.repeat && !event.target.matches("textarea")) event.preventDefault(); // a held key is one tap
    else if (event.target.type === "text" && !event.isComposing) {
      event.preventDefault();
      event.target.form?.requestSubmit(); // JupyterLab stops the browser from doing this itself
    } else if (event.target.matches("textarea") && root.closest(".jp-Notebook") && !event.isComposing) {
      event.preventDefault();
      document.execCommand("insertLineBreak"); // and this
    }
  });
  page.addEventListener("submit", (event) => {
    event.preventDefault();
    noteCause(event.submitter ?? event.target);
    if (event.target.dataset.do) act(event.target.dataset.do);
  });
  page.addEventListener("input", ({ target }) => {
    if (!target.form?.dataset.live) return;
    noteCause(target);
    typing.add(target);
    if (!model.get("offline")) typing.sendNext();
  });
  chooser.addEventListener("change", async () => {
    const files = [...chooser.files];
    if (!files.length) return;
    typing.sendAll();
    if (upload.most) {
      sendInPieces({ do: upload.do }, files, upload.most);
      chooser.value = "";
      return;
    }
    const most = longestUncut(files.map((file) => file.size));
    const buffers = await Promise.all(files.map((file) => file.slice(0, most).arrayBuffer()));
    chooser.value = "";
    send({ do: upload.do, files: files.map((file) => file.name) }, buffers);
  });
  const greet = () => document.hidden || send({ browser: browserId() });
  const refit = () => fitAnswers(root);
  addEventListener("resize", refit);
  addEventListener("keydown", shareKeys, true);
  document.addEventListener("visibilitychange", greet); // a tablet that wakes may be someone else's
  model.on("msg:custom", (message, buffers) => {
    if ((message.asker ?? asker) !== asker) return;
    if (!message.download.startsWith("#")) return saveFile(message.download, buffers[0]);
    const frame = [...page.querySelectorAll("iframe")].find((one) => `#${keyOf(one)}` === message.download);
    if (frame) frame.srcdoc = new TextDecoder().decode(buffers[0]);
  });
  model.on("change:view", show);
  model.on("change:offline", showConnection);
  show();
  send({ browser: browserId() });
  return () => {
    [timer, patience].forEach(clearTimeout);
    voice.close();
    removeEventListener("resize", refit);
    removeEventListener("keydown", shareKeys, true);
    document.removeEventListener("visibilitychange", greet);
  };
}

export default { render };
