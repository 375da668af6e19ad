// Changes to fields that Python has not yet answered. Each keeps the action that its form had when
// it was made, so it reaches its own question whatever is showing by then. They outlive a redraw,
// a lost connection and, in the browser's storage, a reload or a new kernel.

function holdTyping(root, send) {
  const held = new Map(); // each field's newest change, with the number that it was sent under
  const idOf = (action, name) => `${action} ${name}`;
  let awaited; // the number of the last change sent, until it is answered
  let shelf; // the key in the browser's storage

  // A notebook reopens in a new tab. Anywhere else, a new tab may be in other hands.
  const storage = () => (root.closest(".jp-Notebook") ? localStorage : sessionStorage);

  function changed() {
    for (const form of root.querySelectorAll("form[data-live]")) {
      form.toggleAttribute("data-held", [...held.values()].some(({ action }) => action === form.dataset.live));
    }
    const changes = [...held.values()].map(({ action, name, value }) => [action, name, value]);
    try {
      if (shelf && changes.length) storage().setItem(shelf, JSON.stringify(changes));
      else if (shelf) storage().removeItem(shelf);
    } catch {} // storage is full or forbidden, and the page still has them
  }

  function hold(action, name, value) {
    held.delete(idOf(action, name)); // so that they stay in the order in which they were last made
    held.set(idOf(action, name), { action, name, value });
  }

  function sendAll() {
    for (const change of held.values()) {
      if (change.sent) continue;
      awaited = change.sent = send({ do: [...JSON.parse(change.action), { [change.name]: change.value }], live: true });
    }
  }

  return {
    sendAll,
    add(field) {
      hold(field.form.dataset.live, field.name, field.type === "checkbox" ? field.checked : field.value);
      changed();
    },
    // One change is with Python at a time, so that fast typing builds no queue.
    sendNext: () => awaited || sendAll(),
    answered(number) {
      for (const [id, { sent }] of held) if (sent <= number) held.delete(id);
      if (awaited <= number) awaited = undefined;
    },
    // What was on its way may never have arrived.
    lost() {
      awaited = undefined;
      for (const change of held.values()) delete change.sent;
    },
    recover(work) {
      if (shelf || !work) return;
      shelf = `seasonkit typing ${work}`;
      try {
        for (const change of JSON.parse(storage().getItem(shelf)) ?? []) hold(...change);
      } catch {}
    },
    // What any question of this notebook still holds, even one that is not on the page.
    inNotebook(work) {
      const start = `seasonkit typing ${work?.split(" ")[0]} question `;
      try {
        const shelves = Object.entries(storage()).filter(([key]) => key.startsWith(start));
        return shelves.flatMap(([, changes]) => JSON.parse(changes));
      } catch {}
    },
    // Python's word on each field stands, except where it has yet to hear of a change.
    setFields() {
      for (const field of root.querySelectorAll("input:not([type=file]), select, textarea")) {
        const value = held.get(idOf(field.form?.dataset.live, field.name))?.value;
        if (field.type === "checkbox") field.checked = value ?? field.defaultChecked;
        else if (field.type === "radio") field.checked = value === undefined ? field.defaultChecked : value === field.value;
        else if (field.options && value === undefined) for (const option of field.options) option.selected = option.defaultSelected;
        else if (field.value !== (value ?? field.defaultValue)) field.value = value ?? field.defaultValue;
      }
      changed();
    },
  };
}
