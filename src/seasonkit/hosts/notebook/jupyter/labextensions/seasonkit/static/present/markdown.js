// Her Markdown, drawn as her notebook draws it: with its mathematics and its pasted pictures.

import { library } from "../jupyter.js";

export async function markdownFor(notebook, rendermime) {
  const [{ AttachmentsModel, AttachmentsResolver }, { Widget }] = await Promise.all(["@jupyterlab/attachments", "@lumino/widgets"].map(library));
  const pictures = notebook.cells.flatMap((cell, number) =>
    Object.entries(cell.attachments ?? {}).map(([name, picture]) => [`${number}-${name}`, picture]),
  );
  const model = new AttachmentsModel({ values: Object.fromEntries(pictures) });
  const registry = rendermime.clone({ resolver: new AttachmentsResolver({ parent: rendermime.resolver, model }) });

  // Mathematics is set only in a node that is on the page, so this needs a `host` that is.
  return async (source, host) => {
    const renderer = registry.createRenderer("text/markdown");
    Widget.attach(renderer, host);
    await renderer.renderModel(registry.createModel({ data: { "text/markdown": source } }));
    for (const link of renderer.node.querySelectorAll(".jp-InternalAnchorLink")) link.remove();
    return renderer.node;
  };
}
