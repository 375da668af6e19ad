// Shows the HTML that Python draws, and sends taps back. It knows nothing about the games.

const DOUBLE_TAP_MS = 350;
const DOUBLE_CLICK_MS = 500;
const DOUBLE_TAP_PX = 30;
const PATIENCE_MS = 6000;
// Jupyter drops the connection at 10 MB. Every reader refuses a file long before this cut.
const UPLOAD_BYTES = 8_000_000;
// JupyterLab takes Enter, arrows and letters as shortcuts, unless the focused element has this.
const OWN_KEYS = "data-lm-suppress-shortcuts";

const keyOf = (node) => node.dataset?.key ?? node.dataset?.do;

// Changes only what differs, so that focus, a half-made tap and running animations survive.
function morph(shown, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((fresh, index) => {
    const old = shown.childNodes[index];
    if (!old) shown.append(fresh);
    else if (old.nodeName !== fresh.nodeName || keyOf(old) !== keyOf(fresh)) old.replaceWith(fresh);
    else if (old.isEqualNode(fresh)) return;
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

function resetFields(stage, keepTyping) {
  for (const field of stage.querySelectorAll("input, select")) {
    if (keepTyping && (field === document.activeElement || field.type === "text")) continue;
    if (field.options) for (const option of field.options) option.selected = option.defaultSelected;
    else if (["checkbox", "radio"].includes(field.type)) field.checked = field.defaultChecked;
    else field.value = field.defaultValue;
  }
}

function fieldsOf(form) {
  const fields = {};
  for (const field of form.elements) {
    if (!field.name || (field.type === "radio" && !field.checked)) continue;
    fields[field.name] = field.type === "checkbox" ? field.checked : field.value;
  }
  return fields;
}

function keepFocus(stage, focused) {
  if (focused !== stage && focused.isConnected && !focused.disabled) return;
  const key = keyOf(focused);
  const usable = [...stage.querySelectorAll("button:enabled")];
  const same = key && usable.find((button) => keyOf(button) === key);
  (same || stage.querySelector("[data-focus]:not(:disabled)") || stage).focus({ preventScroll: true });
}

function toggleFullScreen(root) {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (root.classList.contains("sk-full")) root.classList.remove("sk-full");
  else if (document.fullscreenEnabled) root.requestFullscreen();
  else root.classList.add("sk-full"); // some tablets, and pages inside a frame
}

function saveFile(name, data) {
  const href = URL.createObjectURL(new Blob([data]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function render({ model, el }) {
  el.innerHTML = `<div class="sk" role="group">
    <div tabindex="-1" ${OWN_KEYS}></div><p class="sk-waiting" role="status"></p>
    <div class="sk-spoken" aria-live="polite"></div><input type="file" hidden></div>`;
  const root = el.firstChild;
  const [stage, waiting, spoken, chooser] = root.children;
  const asker = Math.random().toString(36);
  let view, timer, patience, lastTap, upload;
  let liveSent = false; // one change at a time is with Python; only the newest waits its turn
  let liveNext = null;

  function send(message, buffers) {
    clearTimeout(patience);
    patience = setTimeout(() => (waiting.textContent = view.waiting), PATIENCE_MS);
    model.send({ ...message, asker }, undefined, buffers);
  }

  const act = (action, ...more) => send({ do: [...JSON.parse(action), ...more], stamp: view.stamp });

  function sendLive(form) {
    const message = { do: [...JSON.parse(form.dataset.live), fieldsOf(form)], live: true };
    if (liveSent) liveNext = message;
    else send(message);
    liveSent = true;
  }

  function show() {
    view = model.get("view");
    clearTimeout(timer);
    clearTimeout(patience);
    waiting.textContent = "";
    const focused = stage.contains(document.activeElement) && document.activeElement;
    const wanted = document.createElement("template");
    wanted.innerHTML = view.html;
    for (const control of wanted.content.querySelectorAll("button, input, select, summary, [tabindex]")) {
      control.setAttribute(OWN_KEYS, "");
    }
    stage.className = `sk-stage ${view.look}`;
    if (root.lang !== view.language) root.lang = view.language; // setting it restyles everything
    root.setAttribute("aria-label", view.name);
    root.dataset.serial = view.serial;
    morph(stage, wanted.content);
    liveSent = Boolean(liveNext);
    if (liveNext) send(liveNext);
    else resetFields(stage, view.keepTyping);
    liveNext = null;
    if (focused) keepFocus(stage, focused);
    // A new node each time, so that the same sentence twice is spoken twice.
    if (view.say) spoken.replaceChildren(Object.assign(document.createElement("p"), { textContent: view.say }));
    if (view.later) timer = setTimeout(() => act(view.later[1]), view.later[0]);
  }

  // Python may answer between the two halves of a double tap, so the stamp alone is not enough.
  function isDoubleTap(event) {
    if (event.detail === 0) return false; // a key, not a pointer
    const near = lastTap && Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < DOUBLE_TAP_PX;
    const limit = event.detail > 1 ? DOUBLE_CLICK_MS : DOUBLE_TAP_MS;
    if (near && event.timeStamp - lastTap.timeStamp < limit) return true;
    lastTap = event;
    return false;
  }

  stage.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-do]");
    if (!button || isDoubleTap(event)) return;
    if ("fullScreen" in button.dataset) toggleFullScreen(root);
    else if (button.dataset.accept) {
      upload = JSON.parse(button.dataset.do);
      Object.assign(chooser, { accept: button.dataset.accept, multiple: "several" in button.dataset });
      chooser.click();
    } else if (button.form && "fields" in button.dataset) act(button.dataset.do, fieldsOf(button.form));
    else act(button.dataset.do);
  });
  stage.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.repeat) event.preventDefault(); // a held key is one tap
    else if (event.key === "Enter" && event.target.type === "text" && !event.isComposing) {
      event.preventDefault();
      event.target.form?.requestSubmit(); // JupyterLab stops the browser from doing this itself
    }
    if (event.key === "Escape") root.classList.remove("sk-full");
  });
  stage.addEventListener("submit", (event) => {
    event.preventDefault();
    liveNext = null;
    if (event.target.dataset.do) act(event.target.dataset.do, fieldsOf(event.target));
  });
  stage.addEventListener("input", ({ target }) => {
    if (target.form?.dataset.live) sendLive(target.form);
  });
  chooser.addEventListener("change", async () => {
    const files = [...chooser.files];
    if (!files.length) return;
    const share = Math.floor(UPLOAD_BYTES / files.length);
    const buffers = await Promise.all(files.map((file) => file.slice(0, share).arrayBuffer()));
    chooser.value = "";
    send({ do: upload, files: files.map((file) => file.name) }, buffers);
  });
  model.on("msg:custom", (message, buffers) => {
    if (message.asker === asker) saveFile(message.download, buffers[0]);
  });
  model.on("change:view", show);
  show();
  return () => [timer, patience].forEach(clearTimeout);
}

export default { render };
