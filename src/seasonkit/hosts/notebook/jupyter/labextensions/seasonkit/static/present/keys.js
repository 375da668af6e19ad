// Which keys turn the page. A clicker sends Page Up and Page Down, or arrows.

const TURNS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1, ArrowDown: 1, ArrowUp: -1 };
const USES_ARROWS = ".cm-editor, select, input[type=range], input[type=number], input[type=radio], [role=slider]";

// 1, -1, or 0 if the key belongs to whatever has the focus.
export function turnFor({ key, target, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
  const turn = shiftKey || ctrlKey || metaKey || altKey ? 0 : (TURNS[key] ?? 0);
  if (!turn || key.startsWith("Page")) return turn;
  if (target.closest?.(USES_ARROWS)) return 0;
  if (typeof target.selectionStart !== "number") return turn;
  // In a box of text, an arrow moves the caret as far as it can go.
  const edge = turn > 0 ? target.value.length : 0;
  return target.selectionStart === edge && target.selectionEnd === edge && !repeat ? turn : 0;
}
