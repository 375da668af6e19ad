// A presentation's own Python, so that nothing she has run or answered is in it, or changed by it.

import { library } from "../jupyter.js";

// Only the sources go to Python. Her outputs are results and keys, and pictures are large.
const withoutOutputs = (cell) => ({ ...cell, outputs: [], metadata: { ...cell.metadata, had_output: cell.outputs.length > 0 } });
const sourcesOf = (notebook) => ({
  ...notebook,
  cells: notebook.cells.map(({ attachments, ...cell }) => (cell.cell_type === "code" ? withoutOutputs(cell) : cell)),
});

const call = (name, ...texts) =>
  `__import__("importlib").import_module("seasonkit.hosts.notebook.presenting").${name}(*${JSON.stringify(texts)})`;

export class Kernel {
  constructor(app, panel) {
    Object.assign(this, { app, panel, rendermime: panel.content.rendermime.clone() });
  }

  // Gives the slides, or the `problem` with her notebook. `earlier` names work to carry on with.
  async start(notebook, earlier) {
    const { serviceManager: manager, docRegistry } = this.app;
    const [{ Context }, widgets] = await Promise.all(["@jupyterlab/docregistry", "@jupyter-widgets/jupyterlab-manager"].map(library));
    const path = `${this.panel.context.path} (presented)`; // no such file is read or written
    await manager.sessions.stopIfNeeded(path); // left by a page that was reloaded
    const name = this.panel.sessionContext.session?.kernel?.name ?? manager.kernelspecs.specs.default;
    this.context = new Context({ manager, path, factory: docRegistry.getModelFactory("notebook"), kernelPreference: { name } });
    this.session = this.context.sessionContext;
    await this.session.initialize();
    if (this.isStopped) return this.stop();
    await this.session.ready;
    this.widgets = widgets.registerWidgetManager(this.context, this.rendermime, [].values());

    const code = call("begin", JSON.stringify(sourcesOf(notebook)), this.panel.context.localPath.split("/").at(-1), earlier ?? "");
    const request = this.session.session.kernel.requestExecute({ code, store_history: false });
    let deck;
    request.onIOPub = ({ content }) => (deck ??= content.data?.["application/json"]);
    const { content } = await request.done;
    return deck ?? { problem: `${content.ename}: ${content.evalue}` };
  }

  mark(place) {
    const request = this.session.session?.kernel?.requestExecute({ code: call("mark", JSON.stringify(place)), silent: true });
    this.marking = request?.done.catch(console.warn);
  }

  interrupt() {
    return this.session.session?.kernel?.interrupt();
  }

  async stop() {
    this.isStopped = true;
    if (!this.session?.session || this.session.isDisposed) return;
    await Promise.race([this.marking, new Promise((enough) => setTimeout(enough, 2000))]); // a cell may never end
    await this.session.shutdown().catch(console.warn);
    this.widgets?.dispose();
    this.context.dispose();
  }
}
