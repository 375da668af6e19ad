// The service worker. It takes over only once it has every file of its build, each with the right checksum.
// The build puts `const BUILD` and `const FILES`, which gives each path's checksum, before this.

/* global BUILD, FILES */
const ROOT = self.registration.scope;
const FAMILY = `seasonkit ${ROOT} `; // other sites on this server have caches too
const CACHE = FAMILY + BUILD;
const AT_ONCE = 4;

// A file is held under its checksum, so an update downloads only what has changed.
const keyOf = (path) => `${ROOT}${path}?${encodeURIComponent(FILES[path])}`;

async function fetchChecked(path) {
  const ask = (cache) => fetch(ROOT + path, { integrity: FILES[path], cache });
  const reply = await ask("force-cache").catch(() => ask("reload"));
  if (!reply.ok) throw new Error(`${path}: ${reply.status}`);
  // A new reply, since one that was redirected may not answer for a page.
  return new Response(await reply.blob(), { headers: { "Content-Type": reply.headers.get("Content-Type") ?? "" } });
}

async function install() {
  const cache = await caches.open(CACHE);
  const paths = Object.keys(FILES);
  const fill = async () => {
    for (let path = paths.pop(); path; path = paths.pop()) {
      await cache.put(keyOf(path), (await caches.match(keyOf(path))) ?? (await fetchChecked(path)));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, fill));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(path, request) {
  return (await caches.match(keyOf(path))) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  const path = url.slice(ROOT.length) + (url.endsWith("/") ? "index.html" : "");
  if (url.startsWith(ROOT) && Object.hasOwn(FILES, path)) event.respondWith(answer(path, event.request));
});
