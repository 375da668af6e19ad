// Reads what aloud.py marks. It is joined to the front of screen.js, as one module.

const LONGEST_READING_MS = 20_000; // a browser may never say that it has finished
const BLOCKS = "p, li, h1, h2, h3, h4, h5, h6, div, tr, button, label, legend, figcaption, br";
const UNREAD = "[aria-hidden=true], [hidden], input, select, textarea, style";
// Apple lists these among its real voices.
const JOKE_VOICES = /eloquence|Albert|News|Bahh|Bells|Boing|Bubbles|Cellos|Jester|Organ|Superstar|Trinoids|Whisper|Wobble|Zarvox/;

// A voice that is not local sends its text to a server, and so may the browser's own default.
function localVoice(language) {
  const rank = (voice) => 2 * voice.default + /CA$/i.test(voice.lang) - 4 * JOKE_VOICES.test(voice.voiceURI);
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const usable = voices.filter((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language);
  return usable.sort((a, b) => rank(b) - rank(a))[0];
}

function wordsOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, " ");
  if (node.nodeType !== Node.ELEMENT_NODE) return "";
  const mark = node.dataset.aloud;
  if (mark !== undefined && mark !== "*") return `\n${mark}\n`;
  if (node.matches(UNREAD)) return "";
  const label = node.getAttribute("aria-label") ?? node.getAttribute("alt");
  if (label && node.matches("button, img, [role=img]")) return `\n${label}\n`;
  const words = [...node.childNodes].map(wordsOf).join("");
  return node.matches(BLOCKS) ? `\n${words}\n` : node.matches("td, th") ? `${words}, ` : words;
}

// Each line to read, under a key that changes when the line is new.
function linesOf(page) {
  const lines = new Map();
  for (const node of page.querySelectorAll("[data-aloud], .sk-steps")) {
    if (node.parentElement.closest("[data-aloud]")) continue;
    for (const [at, line] of wordsOf(node).split("\n").entries()) {
      if (/[\p{L}\p{N}]/u.test(line)) lines.set(`${node.dataset.key} ${at} ${line}`, line.trim());
    }
  }
  return lines;
}

function readsEveryTurn(wanted) {
  try {
    if (wanted !== undefined) localStorage.seasonkitAloud = wanted;
    return localStorage.seasonkitAloud === "true";
  } catch {
    return (window.seasonkitAloud = wanted ?? window.seasonkitAloud ?? false);
  }
}

function readAloud(root, page) {
  const synthesis = window.speechSynthesis;
  const panel = Object.assign(document.createElement("div"), { className: "sk-voice", hidden: true });
  let known = new Map();
  let reading = []; // kept, or Chrome collects them before they end
  let began, opener;
  let inUse = false; // in a notebook, only the screen last touched speaks unasked
  root.append(panel);

  const words = () => JSON.parse(page.querySelector("[data-icon=speaker]").dataset.voice);
  const lookForVoice = () => root.classList.toggle("sk-has-voice", Boolean(localVoice(root.lang)));

  function stop() {
    if (reading.splice(0).length) synthesis.cancel();
  }

  function speak(lines) {
    const voice = localVoice(root.lang);
    if (!voice || !lines.length) return;
    if (synthesis.speaking || synthesis.pending) synthesis.cancel();
    began = performance.now();
    reading = lines.map((line) => Object.assign(new SpeechSynthesisUtterance(line), { voice, lang: voice.lang, rate: 0.95 }));
    for (const utterance of [...reading]) {
      utterance.onend = utterance.onerror = ({ error }) => {
        reading = reading.filter((other) => other !== utterance);
        if (error && !["canceled", "interrupted"].includes(error) && !panel.hidden) open(note(words().failed));
      };
      synthesis.speak(utterance);
    }
  }

  const note = (textContent) => Object.assign(document.createElement("p"), { textContent, role: "alert" });

  function everyTurnBox() {
    const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: readsEveryTurn() });
    const label = Object.assign(document.createElement("label"), { className: "sk-tick" });
    box.setAttribute("data-lm-suppress-shortcuts", "");
    box.onchange = () => readsEveryTurn(box.checked) || stop();
    label.append(box, words().always);
    return label;
  }

  // Beside the button if there is room, so that it covers tools and not the game; but a
  // lesson's bar is at the foot and holds Next, so there it goes above.
  function open(contents) {
    panel.replaceChildren(contents);
    panel.hidden = false;
    const [box, frame] = [opener, root].map((node) => node.getBoundingClientRect());
    const [after, before] = [box.right - frame.left + 4, box.left - frame.left - panel.offsetWidth - 4];
    const left = after + panel.offsetWidth <= frame.width ? after : before;
    const atFoot = box.top - frame.top > frame.height / 2 + panel.offsetHeight;
    const top = atFoot ? box.top - panel.offsetHeight - 8 : left < 0 ? box.bottom + 4 : box.top;
    panel.style.left = `${Math.max(left, 0)}px`;
    panel.style.top = `${top - frame.top + root.scrollTop}px`;
  }

  function pressed(button) {
    opener = button;
    if (!lookForVoice()) return open(note(words().silent));
    const lines = [...linesOf(page).values()];
    open(everyTurnBox());
    if (!reading.length) speak(lines.length ? lines : [root.getAttribute("aria-label")]);
    else if (performance.now() - began > 1000) stop(); // any sooner is a double tap
  }

  function touched({ target, type, key, shiftKey }) {
    inUse = root.contains(target);
    if (panel.hidden) return;
    const box = panel.querySelector("input");
    if (type === "keydown" && (panel.contains(target) ? ["Escape", "Tab"].includes(key) : key === "Escape")) {
      opener.focus();
      panel.hidden = true;
    } else if (key === "Tab" && !shiftKey && target === opener && box) setTimeout(() => box.focus());
    else if (!panel.contains(target) && !opener.contains(target)) panel.hidden = true;
  }

  page.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-voice]");
    if (button) pressed(button);
  });
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, touched, true);
  synthesis?.addEventListener?.("voiceschanged", lookForVoice);
  return {
    busy: () => reading.length > 0 && performance.now() - began < LONGEST_READING_MS,
    drawn() {
      const [before, lines] = [known, (known = linesOf(page))];
      const fresh = [...lines].filter(([key]) => !before.has(key)).map(([, line]) => line);
      const heard = !document.hidden && (inUse || !root.closest(".jp-OutputArea"));
      lookForVoice();
      if (fresh.length && heard && readsEveryTurn()) speak(fresh);
      else if ([...before.keys()].some((key) => !lines.has(key))) stop();
    },
    close() {
      stop();
      for (const type of ["pointerdown", "keydown"]) removeEventListener(type, touched, true);
      synthesis?.removeEventListener?.("voiceschanged", lookForVoice);
    },
  };
}

