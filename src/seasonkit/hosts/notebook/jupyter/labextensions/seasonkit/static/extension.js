// The kit's JupyterLab extension, in the form that JupyterLab loads, so there is no build step.

(() => {
  const here = document.currentScript.src;
  const load = (name) => import(new URL(name, here));
  const PLUGINS = { notebooks: "notebooks.js", stepping: "stepping.js", stills: "stills.js", present: "present/button.js" };
  let shared;

  async function plugins() {
    (await load("jupyter.js")).share(shared);
    const plugin = async ([id, file]) => ({ id: `seasonkit:${id}`, autoStart: true, activate: (await load(file)).activate });
    const all = await Promise.all(Object.entries(PLUGINS).map(plugin));
    return () => ({ __esModule: true, default: all });
  }

  (window._JUPYTERLAB ??= {}).seasonkit = { init: (modules) => (shared = modules), get: plugins };
})();
