// In the head of every page. It sets data-* on <html>, and site.css shows the words that go with them.
(() => {
  const html = document.documentElement;
  const LANGUAGE = `seasonkit language ${new URL(".", location.href).pathname}`;
  const known = (code) => html.dataset.languages.split(" ").indexOf(code) >= 0;
  const workers = location.protocol === "file:" ? undefined : navigator.serviceWorker;
  let registration;

  function speak(code) {
    html.lang = code;
    try {
      localStorage.setItem(LANGUAGE, code);
    } catch (_refused) {
      // It then lasts for this page only.
    }
    if (new URLSearchParams(location.search).has("language")) {
      history.replaceState(null, "", `${location.pathname}?language=${code}${location.hash}`);
    }
  }

  function remembered() {
    try {
      return localStorage.getItem(LANGUAGE);
    } catch (_refused) {
      return null;
    }
  }

  // Pyodide needs Safari 16.4, which is also the first to take this pattern.
  function runsPython() {
    try {
      // eslint-disable-next-line es-x/no-regexp-lookbehind-assertions, compat/compat -- it is meant to fail on Safari 16.0
      return RegExp("(?<=a)b").test("ab");
    } catch (_tooOld) {
      return false;
    }
  }

  function route() {
    if (location.hash.length > 1 || html.dataset.owner === "marking") html.dataset.playing = "yes";
    else delete html.dataset.playing;
  }

  const takeUpdate = () => registration.waiting && registration.waiting.postMessage("take over");

  function report() {
    const { active, installing, waiting } = registration;
    html.dataset.offline = active ? "ready" : installing || waiting ? "coming" : "failed";
    if (active && waiting) html.dataset.update = "ready";
    for (const worker of [installing, waiting]) if (worker) worker.onstatechange = () => setTimeout(report);
  }

  async function keepOffline() {
    if (!workers) return;
    if (html.dataset.offline !== "ready") html.dataset.offline = "coming";
    try {
      registration = await workers.register("offline.js", { updateViaCache: "none" });
      registration.onupdatefound = report;
      report();
      if (!registration.installing) await registration.update();
    } catch (_noNetwork) {
      if (html.dataset.offline !== "ready") html.dataset.offline = "failed";
    }
  }

  async function showLasting(asking) {
    const storage = navigator.storage;
    const lasts = storage && storage.persist && (await (asking ? storage.persist() : storage.persisted()));
    html.dataset.lasting = lasts ? "yes" : asking || !storage ? "refused" : "no";
  }

  // Chromium takes a plain download past the service worker, so offline it would fail.
  async function save(link) {
    const reply = await fetch(link.href).catch(() => null);
    if (!reply || !reply.ok) return location.assign(link.href); // the browser says what is wrong
    const href = URL.createObjectURL(await reply.blob());
    Object.assign(document.createElement("a"), { href, download: link.download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  const asked = new URLSearchParams(location.search).get("language");
  if (known(asked)) speak(asked);
  else if (known(remembered())) html.lang = remembered();
  const modern = CSS.supports("container-type: size") && CSS.supports("selector(:has(a))") && runsPython();
  html.dataset.state = location.protocol === "file:" ? "file" : modern ? "loading" : "old";
  route();
  showLasting(false);
  addEventListener("hashchange", route);
  addEventListener("click", (event) => {
    const link = event.target.closest("a[download]");
    if (link) {
      event.preventDefault();
      save(link);
    }
    const control = event.target.closest("[data-site]");
    const does = control && control.dataset.site;
    if (does === "language") speak(control.lang);
    else if (does === "reload") location.reload();
    else if (does === "offline") keepOffline();
    else if (does === "lasting") showLasting(true);
    else if (does === "update") takeUpdate();
    else if (does === "later") delete html.dataset.update;
  });
  // A script or a style sheet that does not arrive.
  const missed = ({ target }) => {
    if (html.dataset.state === "loading" && target.dataset && "needed" in target.dataset) html.dataset.state = "failed";
  };
  addEventListener("error", missed, true);

  if (!workers) html.dataset.offline = "never";
  else {
    // A page must not go on with one build's code and another's files. Its work is already kept.
    let controlled = Boolean(workers.controller);
    workers.addEventListener("controllerchange", () => (controlled ? location.reload() : (controlled = true)));
    workers.getRegistration().then((found) => {
      if (!found || !found.active || found.scope !== new URL(".", location.href).href) {
        if (!html.dataset.owner) keepOffline();
        return;
      }
      registration = found;
      html.dataset.offline = "ready";
      if (found.waiting) takeUpdate(); // nobody is in the middle of anything on this page yet
      else keepOffline();
    });
    addEventListener("online", () => html.dataset.offline && keepOffline());
  }
  window.seasonkit = { speak, keepOffline };
})();
