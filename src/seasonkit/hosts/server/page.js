// Stands in for a notebook's widget model, over a socket that reconnects by itself.

import screen, { canDraw } from "./screen.js";

const PING_MS = 1500;
const SILENCE_MS = 4500;
const SLOWEST_BYTES_PER_MS = 20; // a ping waits behind an upload
const RETRY_MS = 1000;

const page = document.querySelector("main");
const listeners = {};
const state = { view: {}, offline: false };
let language = new URLSearchParams(location.search).get("language") ?? "";
let socket, data, deadline;
let drawn = false;

function set(name, value) {
  state[name] = value;
  listeners[`change:${name}`]?.();
}

const model = {
  get: (name) => state[name],
  on: (event, listener) => (listeners[event] = listener),
  send(message, _callbacks, buffers = []) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    for (const buffer of buffers) {
      socket.send(buffer);
      deadline += buffer.byteLength / SLOWEST_BYTES_PER_MS;
    }
    socket.send(JSON.stringify(message));
  },
};

function receive(message) {
  if (message.build && message.build !== page.dataset.build) location.reload(); // an update
  else if (message.build) {
    // The token has done its work, and a reload must not undo a later choice of language.
    language = "";
    history.replaceState(null, "", location.pathname);
    if (drawn) model.send({ browser: "" });
    else screen.render({ model, el: page });
    drawn = true;
  } else if (message.download) listeners["msg:custom"](message, [data]);
  else if (message.view) {
    document.documentElement.lang = message.view.language;
    if (state.offline) set("offline", false);
    set("view", { ...message.view, work: location.pathname });
  }
}

function connect() {
  const address = new URL(`${page.dataset.socket}?${new URLSearchParams({ language })}`, location.href);
  address.protocol = location.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";
  deadline = Date.now() + 2 * SILENCE_MS;
  socket.onclose = lost;
  socket.onmessage = (event) => {
    deadline = Date.now() + SILENCE_MS;
    if (typeof event.data === "string") receive(JSON.parse(event.data));
    else data = event.data;
  };
}

function lost() {
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
  set("offline", true);
  setTimeout(retry, RETRY_MS);
}

// A socket does not say why it failed, so ask for the page, which also renews the cookies.
async function retry() {
  const reply = await fetch(location.href, { signal: AbortSignal.timeout(SILENCE_MS) }).catch(() => null);
  if ([403, 404].includes(reply?.status)) location.reload();
  if (reply?.ok && !drawn) page.firstElementChild.textContent = page.dataset.refused;
  connect();
}

function check() {
  if (socket?.readyState === WebSocket.OPEN) socket.send("ping");
  // A hidden tab's timers are slowed down, so its silence means nothing.
  if (document.hidden) deadline = Date.now() + SILENCE_MS;
  else if (Date.now() > deadline) lost();
}

if (canDraw()) {
  addEventListener("offline", lost);
  setInterval(check, PING_MS);
  connect();
}
