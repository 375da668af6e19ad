// Runs Python off the page's thread. Each turn is: catch up, change, store, then show.

const KIT = "/kit";
const LIBRARIES = "/libraries.zip";
const STORE = "work"; // in version 1 of the database: a part's text, under [owner, part]
const CHANGE = ["site", "change"]; // a new value at each write, by which other tabs know of it
const START = `
import os, sys
from pathlib import Path
sys.dont_write_bytecode = True
sys.path.insert(0, "${KIT}")
os.environ["SEASONKIT_LESSONS"] = "${KIT}/seasonkit/bundled/own"
from seasonkit.hosts.site.libraries import Libraries

def start(owner, language, kept, names):
    libraries = Libraries(names.split(), Path("${LIBRARIES}"), Path("/libraries"))
    libraries.install()
    from seasonkit.hosts.site.session import BrowserSession

    session = BrowserSession(owner, language, kept, libraries)
    return session, lambda text, files: session.take(text, (file.to_bytes() for file in files))

start`;

const plainFetch = fetch.bind(self);
let setup, python, session, take, database, lastChange;
let turns = Promise.resolve();
let behind = false; // some work is not stored, so what is stored must not replace it
let fetchingLibraries = false;

const fail = (error) => postMessage({ failed: String(error) });
const address = (path) => new URL(path, setup.root).href;

// A download that is cut short, or is some other page, ends in an error.
async function download(path, counted = () => {}) {
  const reply = await plainFetch(address(path));
  if (!reply.ok) throw new Error(`${path}: ${reply.status}`);
  const reader = reply.body.getReader();
  const whole = new Uint8Array(setup.sizes[path]);
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    if (size + piece.value.length <= whole.length) whole.set(piece.value, size);
    size += piece.value.length;
    counted(piece.value.length);
  }
  if (size === whole.length) return whole;
  await plainFetch(address(path), { cache: "reload" }); // or the next try would get the same
  throw new Error(`${path} is not whole`);
}

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Safari closes the connection of a page that has been asleep, so it is opened again after an error.
async function withStore(mode, use, tries = 2) {
  try {
    if (!database) {
      const opening = indexedDB.open(`seasonkit ${new URL(setup.root).pathname}`, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      database = await result(opening);
      database.onversionchange = ({ target }) => target.close();
    }
    const transaction = database.transaction(STORE, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([use(transaction.objectStore(STORE)), committed]))[0];
  } catch (error) {
    database = null;
    if (tries > 1) return withStore(mode, use, tries - 1);
    throw error;
  }
}

function readAll() {
  return withStore("readonly", async (store) => {
    const [keys, texts] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    const owners = {};
    for (const [at, [owner, part]] of keys.entries()) (owners[owner] ??= {})[part] = texts[at];
    lastChange = owners[CHANGE[0]]?.[CHANGE[1]];
    return JSON.stringify(owners);
  });
}

async function catchUp() {
  const stored = await withStore("readonly", (store) => result(store.get(CHANGE)));
  if (stored !== lastChange) session.reread(await readAll());
}

async function save() {
  const owners = Object.entries(JSON.parse(session.unsaved()));
  if (!owners.length) return;
  const change = String(Math.random());
  try {
    if (setup.unread) throw new Error("this would replace work that has not been seen");
    await withStore("readwrite", (store) => {
      for (const [owner, parts] of owners) {
        for (const [part, text] of Object.entries(parts)) {
          if (text === null) store.delete([owner, part]);
          else store.put(text, [owner, part]);
        }
      }
      store.put(change, CHANGE);
    });
    lastChange = change;
    behind = false;
  } catch {
    behind = true;
  }
  session.saved(!behind);
}

function post() {
  const outbox = session.outbox();
  for (const [text, data] of outbox.toJs()) postMessage({ ...JSON.parse(text), data });
  outbox.destroy();
}

function turn(change) {
  turns = turns
    .then(async () => {
      if (!behind) await catchUp().catch(() => {});
      change();
      await save();
      post();
      if (session.has_work()) setTimeout(turn, 0, () => session.work_once(post));
    })
    .catch(fail);
}

async function start() {
  const { wasm, stdlib, lock, kit, pyodide, runtime } = setup.files;
  const paths = [wasm, stdlib, lock, kit];
  const total = paths.reduce((sum, path) => sum + setup.sizes[path], 0);
  let arrived = 0;
  const counted = (bytes) => postMessage({ progress: (arrived += bytes) / total });
  const downloads = new Map(paths.map((path) => [address(path), download(path, counted)]));
  // Pyodide would hang on a failed download, and it needs a type that not every server sends.
  self.fetch = async (url) => {
    if (!downloads.has(String(url))) return plainFetch(url);
    return new Response(await downloads.get(String(url)), { headers: { "Content-Type": "application/wasm" } });
  };
  const boot = async () => {
    const [{ loadPyodide }] = await Promise.all([import(address(pyodide)), import(address(runtime))]);
    return loadPyodide({ indexURL: new URL(".", address(pyodide)).href, stdLibURL: address(stdlib) });
  };
  const reading = readAll().catch(() => ((setup.unread = true), "{}"));
  [python] = await Promise.all([boot(), ...downloads.values()]);
  python.unpackArchive(await downloads.get(address(kit)), "zip", { extractDir: KIT });
  downloads.clear();
  [session, take] = python.runPython(START)(setup.owner, setup.language, await reading, setup.libraryNames);
  session.may_be_cleared = !(await navigator.storage?.persisted?.().catch(() => false));
  postMessage({ ready: true });
}

async function fetchLibraries() {
  if (fetchingLibraries) return;
  fetchingLibraries = true;
  try {
    python.FS.writeFile(LIBRARIES, await download(setup.files.libraries));
    postMessage({ libraries: "here" });
    turn(() => {});
  } catch {
    fetchingLibraries = false;
    postMessage({ libraries: "missing" });
  }
}

onmessage = ({ data }) => {
  if (data.setup) {
    setup = data.setup;
    turns = start().catch((error) => {
      fail(error);
      return new Promise(() => {}); // no turn can follow
    });
  } else if (data.libraries) fetchLibraries();
  else {
    turn(() => take(JSON.stringify(data.message), data.buffers ?? []));
    if ("place" in data.message) turns.then(() => postMessage({ arrived: true }));
  }
};
