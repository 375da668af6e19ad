// The Present button, on each notebook that uses the kit and is not a student's copy.

import { addButton, ask, usesTheKit } from "../jupyter.js";

export function activate(app) {
  const labelsFor = (panel) => ask(app, panel.context.path, "present");

  async function present(panel, labels) {
    if (document.querySelector(".sk-presenter")) return;
    document.documentElement.requestFullscreen?.().catch(() => {}); // at once, while it still counts as her tap
    const { Presenter } = await import("./presenter.js");
    if (!document.querySelector(".sk-presenter")) await new Presenter(app, panel, labels).begin();
  }

  async function offer(panel) {
    await panel.context.ready;
    const { model } = panel;
    async function look() {
      if (!usesTheKit(panel) || model.getMetadata("seasonkit")?.lesson) return;
      model.contentChanged.disconnect(look);
      const labels = await labelsFor(panel);
      await addButton(panel, "seasonkit-present", labels.present, "jp-mod-accept", () => present(panel, labels));
    }
    model.contentChanged.connect(look);
    panel.disposed.connect(() => model.contentChanged.disconnect(look));
    await look();
  }

  app.commands.addCommand("seasonkit:present", {
    label: "Present",
    execute: async () => present(app.shell.currentWidget, await labelsFor(app.shell.currentWidget)),
  });
  app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void offer(panel).catch(console.warn) });
}
