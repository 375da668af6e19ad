// Stands in for a notebook's widget model, and shows the front page or the screens by the address.
// `screen.js` comes before this, in the same file.

const SLOW_MS = 45_000; // with no news from the worker
const PLAYING = "#play";

function startSite() {
  const html = document.documentElement;
  const main = document.querySelector("main.sk-page");
  const setup = JSON.parse(document.getElementById("setup").textContent);
  const root = new URL(".", location.href).href;
  const worker = new Worker(setup.files.worker, { type: "module" });
  const listeners = {};
  let view = {};
  let stalled;
  let going = 0; // places that have been asked for, and not yet drawn

  const model = {
    get: (name) => (name === "view" ? view : false),
    on: (event, listener) => (listeners[event] = listener),
    send: (message, _callbacks, buffers) => worker.postMessage({ message, buffers }),
  };

  function fail(details) {
    clearTimeout(stalled);
    html.dataset.state = "failed";
    for (const place of document.querySelectorAll(".details")) place.textContent = details;
  }

  function heard() {
    if (!["loading", "slow"].includes(html.dataset.state)) return;
    html.dataset.state = "loading";
    clearTimeout(stalled);
    stalled = setTimeout(() => (html.dataset.state = "slow"), SLOW_MS);
  }

  // #cards or #lesson/NAME goes there once. It then reads #play, so that a reload carries on.
  function follow() {
    if (!html.dataset.playing) return;
    going += 1;
    html.dataset.going = "yes";
    model.send({ place: location.hash.slice(1), language: html.lang });
  }

  function arrive() {
    delete html.dataset.going;
    if (location.hash) history.replaceState(null, "", location.pathname + location.search + PLAYING);
    scrollTo(0, 0);
    if (!main.contains(document.activeElement)) main.querySelector("[tabindex]")?.focus({ preventScroll: true });
  }

  function receive(message) {
    heard();
    if (message.failed) fail(message.failed);
    else if (message.progress) {
      for (const bar of document.querySelectorAll("progress")) bar.value = 0.9 * message.progress;
    } else if (message.ready) render({ model, el: main });
    else if (message.libraries) {
      html.dataset.libraries = message.libraries;
      // Only now, so that it takes nothing from the first roll, and finds these files already fetched.
      if (message.libraries === "here") window.seasonkit.keepOffline();
    } else if (message.download) listeners["msg:custom"](message, [message.data]);
    else if (message.view) {
      if (view.language && view.language !== message.view.language) window.seasonkit.speak(message.view.language);
      view = message.view;
      listeners["change:view"]();
      if (view.answering && html.dataset.state === "loading") {
        clearTimeout(stalled);
        html.dataset.state = "ready";
        worker.postMessage({ libraries: true });
      }
    } else if (message.arrived && !--going) arrive();
  }

  const fetchAgain = () => {
    if (html.dataset.libraries !== "missing") return;
    delete html.dataset.libraries;
    worker.postMessage({ libraries: true });
  };
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (error) => fail(error.message ?? setup.files.worker);
  worker.postMessage({ setup: { ...setup, root, language: html.lang } });
  addEventListener("hashchange", follow);
  // The browser's Back button could bring this page back just as the teacher left it.
  if (setup.owner === "marking") addEventListener("pagehide", () => model.send({ do: ["give_back"] }));
  addEventListener("online", fetchAgain);
  addEventListener("click", ({ target }) => target.closest("[data-site=libraries]") && fetchAgain());
  heard();
  follow();
}

if (document.documentElement.dataset.state === "loading") startSite();
