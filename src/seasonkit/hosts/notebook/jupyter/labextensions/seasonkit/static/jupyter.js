// What each part of the extension needs of JupyterLab.

let shared;
export const share = (modules) => (shared = modules);

// One of JupyterLab's own modules.
export const library = async (name) => (await Object.values(shared[name])[0].get())();

export const cellsOf = (panel) => [...panel.model.cells];

export const usesTheKit = (panel) =>
  panel.model.getMetadata("seasonkit") ||
  cellsOf(panel).some((cell) => cell.type === "code" && /^\s*(import|from) seasonkit/m.test(cell.sharedModel.getSource()));

// The kit's server extension answers, about this notebook.
export async function ask(app, path, ...action) {
  const { ServerConnection } = await library("@jupyterlab/services");
  const settings = app.serviceManager.serverSettings;
  const request = { method: "POST", body: JSON.stringify({ path, do: action }) };
  const reply = await ServerConnection.makeRequest(`${settings.baseUrl}seasonkit/notebook`, request, settings);
  if (!reply.ok) throw await ServerConnection.ResponseError.create(reply);
  return reply.json();
}

export function element(name, properties = {}, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}

export async function addButton(panel, name, label, look, onclick) {
  const { Widget } = await library("@lumino/widgets");
  const node = element("button", { className: `jp-mod-styled ${look}`, onclick }, label);
  node.style.cssText = "height: 24px; margin: auto 0 auto 8px; line-height: 1; cursor: pointer";
  panel.toolbar.insertAfter("cellType", name, new Widget({ node }));
}
