"""What a reopened notebook shows, in place of "model not found" and a NameError.

As an extension of Jupyter's server, this saves a note where each of the kit's widgets was, moves
a notebook's work with it, and serves Start fresh. As an extension of the kernel, it explains a name
that is missing because the cells above have not run.
"""

import ast
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from seasonkit.core.drawing import badge
from seasonkit.core.i18n import _, speaking
from seasonkit.core.screens.html import tag
from seasonkit.hosts.keeper import Keeper
from seasonkit.hosts.notebook import originals, places, renames
from seasonkit.hosts.store import Store
from seasonkit.lessons.builder.cell_outputs import CARRY_ON, RUN, STILL
from seasonkit.questions import text_form

_WIDGET = "application/vnd.jupyter.widget-view+json"
_AS_TYPED = "white-space:pre-wrap"


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    from seasonkit.hosts.notebook.fresh_start import FreshStart
    from seasonkit.lessons.builder.course import keep_steps_current

    keep_steps_current()  # for a Jupyter that no command of the kit's started
    server.web_app.add_handlers(".*$", [(server.base_url + "seasonkit/notebook", FreshStart)])
    contents = server.contents_manager
    contents.register_pre_save_hook(before_saving)
    # Last, so that anyone's own custom.css wins. JupyterLab uses it only if custom_css is set.
    server.web_app.settings["static_custom_path"].append(str(Path(__file__).with_name("custom")))

    async def on_event(logger: Any, schema_id: str, data: dict[str, str]) -> None:
        if data["action"] in ("rename", "copy") and data["source_path"].endswith(".ipynb"):
            await _take_work_along(server, data["source_path"], data["path"], data["action"])

    server.event_logger.add_listener(schema_id=contents.event_schema_id, listener=on_event)


async def _take_work_along(server: Any, old: str, new: str, action: str) -> None:
    source, target = (places.on_disk(server.contents_manager, path) for path in (old, new))
    with suppress(sqlite3.Error, OSError):
        renames.copy_work(source, target, move=action == "rename")
    for session in await server.session_manager.list_sessions() if action == "rename" else ():
        if session["path"] in (old, new):
            kernel = server.kernel_manager.get_kernel(session["kernel"]["id"])
            with suppress(OSError):
                places.forwarding_note(kernel.connection_file).write_text(str(target), "utf-8")


def before_saving(model: dict[str, Any], path: str, contents_manager: Any, **_more: Any) -> None:
    if model.get("type") != "notebook" or not model.get("content"):
        return
    cells = model["content"].get("cells", [])
    notebook = places.on_disk(contents_manager, path)
    originals.remember(notebook, model["content"].get("metadata", {}))
    for cell in cells:
        if any(places.marked_outputs([cell])):  # JupyterLab drops a still's 0, which nbval needs
            cell["execution_count"] = cell.get("execution_count") or 0
    with speaking(places.language_of(cells)), closing(Store(places.store_path(notebook))) as store:
        for output in places.marked_outputs(cells):
            if _WIDGET in output["data"]:
                mark = output["metadata"][places.MARK]
                if places.store_path(notebook).exists():
                    mark["notebook"] = notebook.name
                store.follow(places.store_path(notebook.with_name(Path(mark["notebook"]).name)))
                _put_note(output, mark, Keeper(store, mark["owner"]).about)


def _put_note(output: dict[str, Any], mark: dict[str, Any], about: dict[str, Any]) -> None:
    """It has no button, which would be dead in an export. JupyterLab adds one: see stills.js."""
    del output["data"][_WIDGET]
    mark[STILL] = CARRY_ON
    if mark.get("pictured"):  # a replay's own picture says more than a note
        return
    if "prompt" not in mark:
        output["data"] = _where_you_were(mark, about)
    elif not mark.get("keyed"):  # a teacher's copy keeps its text form, which nbval compares
        answer = tag("p", about.get("summary") or _("Not answered yet."), style=_AS_TYPED)
        output["data"]["text/html"] = str(text_form.still(mark["prompt"], below=answer))


def _where_you_were(mark: dict[str, Any], about: dict[str, Any]) -> dict[str, str]:
    name, summary = mark.get("name") or "Seasonkit", about.get("summary")
    where = _("When this was saved: {work}").format(work=summary) if summary else ""
    page = tag("div", badge(mark.get("icon", "basket"), name), where and tag("p", where))
    return {"text/html": str(page), "text/plain": where or name}


def load_ipython_extension(shell: Any) -> None:
    shell.set_custom_exc((NameError,), _explain)


def _explain(shell: Any, *error: Any, tb_offset: int | None = None) -> None:
    from IPython.display import publish_display_data

    cells = places.saved_cells(places.this_notebook())
    this_cell = places.this_request().get("metadata", {}).get("cellId")
    here = next((n for n, cell in enumerate(cells) if cell.get("id") == this_cell), 0)
    has_run = {code.strip() for code in shell.history_manager.input_hist_raw}
    skipped = [
        code
        for cell in cells[:here]
        if cell["cell_type"] == "code" and (code := "".join(cell["source"]).strip()) not in has_run
    ]
    if not any(error[1].name in _names_made(code) for code in skipped):
        return shell.showtraceback(error, tb_offset=tb_offset)  # type: ignore[no-any-return]
    words = _("This cell needs the cells above it, which have not run yet.")
    note = {"text/html": str(text_form.still(words)), "text/plain": words}
    show: Any = publish_display_data
    return show(note, {places.MARK: {STILL: RUN}})  # type: ignore[no-any-return]


def _names_made(code: str) -> set[str]:
    names = set()
    with suppress(SyntaxError, ValueError):
        for statement in ast.parse(code).body:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                names.add(statement.name)
                continue
            for node in ast.walk(statement):
                if isinstance(node, ast.alias):
                    names.add(node.asname or node.name.partition(".")[0])
                elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    names.add(node.id)
    return names
