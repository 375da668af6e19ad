"""What a reopened notebook shows, in place of "model not found" and a NameError.

As an extension of Jupyter's server, this saves a note where each of the kit's widgets was, moves
a notebook's work with it, and serves Start fresh. As an extension of the kernel, it explains a name
that is missing because the cells above have not run.
"""

import ast
import json
import sqlite3
from base64 import b64encode
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from seasonkit.core import art
from seasonkit.core.i18n import _, speaking
from seasonkit.core.screens.html import Child, Html, tag
from seasonkit.hosts.keeper import Keeper
from seasonkit.hosts.notebook import originals, places, renames
from seasonkit.hosts.store import Store

_WIDGET = "application/vnd.jupyter.widget-view+json"
_BOX = "border:3px solid #1f6f43;border-radius:12px;padding:12px;font-size:1.2em"
_BUTTON = "padding:10px 20px;border:0;background-color:#1f6f43;color:#fff;font-size:1.2em"
_CARRY_ON = ["seasonkit:carry-on"]  # a command of the kit's JupyterLab extension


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
    with speaking(places.language_of(cells)), closing(Store(places.store_path(notebook))) as store:
        for output in places.marked_outputs(cells):
            if _WIDGET in output["data"]:
                mark = output["metadata"][places.MARK]
                if places.store_path(notebook).exists():
                    mark["notebook"] = notebook.name
                store.follow(places.store_path(notebook.with_name(Path(mark["notebook"]).name)))
                _put_note(output, mark, Keeper(store, mark["owner"]).about)


def _put_note(output: dict[str, Any], mark: dict[str, Any], about: dict[str, Any]) -> None:
    del output["data"][_WIDGET]
    if mark.get("pictured"):  # a replay's own picture says more than a note
        return
    if "prompt" not in mark:
        output["data"] = _where_you_were(about)
    elif not mark.get("keyed"):  # a teacher's copy keeps its text form, which nbval compares
        output["data"] |= _your_answer(mark["prompt"], about)


def _where_you_were(about: dict[str, Any]) -> dict[str, str]:
    summary = about.get("summary")
    where = _("When this was saved: {work}").format(work=summary) if summary else ""
    drawing = b64encode(art.svg(about.get("picture", "basket")).encode()).decode()
    picture = tag("img", src=f"data:image/svg+xml;base64,{drawing}", alt="", width=64, height=64)
    return _note(_CARRY_ON, where, picture)


def _your_answer(prompt: str, about: dict[str, Any]) -> dict[str, str]:
    answer = about.get("summary") or _("Not answered yet.")
    lines = tag("p", tag("b", prompt)), tag("p", answer, style="white-space:pre-wrap")
    return {"text/html": str(tag("div", lines, _carry_on(_CARRY_ON), style=_BOX))}


def _carry_on(commands: list[str]) -> Html:
    return tag(
        "button",
        _("Carry on"),
        style=_BUTTON,
        data_commandlinker_command="apputils:run-all-enabled",
        data_commandlinker_args=json.dumps({"commands": commands, "args": [{}] * len(commands)}),
    )


def _note(commands: list[str], sentence: str, picture: Child = None) -> dict[str, str]:
    how = _("To bring it all back, tap Carry on.")
    otherwise = _("If the button does nothing, choose Run ▸ Run All Cells.")
    asked = _("If Jupyter asks, choose Run Once.")
    lines = sentence and tag("p", tag("b", sentence)), tag("p", how), _carry_on(commands)
    page: Html = tag(
        "div", picture, lines, tag("p", tag("small", asked, " ", otherwise)), style=_BOX
    )
    return {"text/html": str(page), "text/plain": f"{sentence} {otherwise}".strip()}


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
    commands = ["notebook:run-all-above", "notebook:run-cell"]
    show: Any = publish_display_data
    return show(_note(commands, _("This cell needs the cells above it, which have not run yet.")))  # type: ignore[no-any-return]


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
