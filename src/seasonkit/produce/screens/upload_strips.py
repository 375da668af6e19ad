"""A reading as a picture: each food beside its twelve months, which a tap corrects."""

from seasonkit.core import art
from seasonkit.core.i18n import _, pgettext
from seasonkit.core.screens.html import Child, Html, action, button, picture, tag
from seasonkit.core.screens.toolbar import icon
from seasonkit.core.spelling import MAX_NAME
from seasonkit.produce.calendar import SOURCES, Item, grown_label
from seasonkit.produce.months import MONTHS, month_name, short_month_name
from seasonkit.produce.screens.upload_draft import sources_by_month


def kind_word(kind: str) -> str:
    words = {"fruit": pgettext("template", "fruit"), "vegetable": pgettext("template", "vegetable")}
    return words.get(kind) or _("which kind?")


def month_word(source: str, *, tells_field: bool) -> str:
    if not source:
        return _("Not in season")
    return grown_label(source) if tells_field else _("In season")


def key(*, tells_field: bool) -> Html:
    samples = (
        tag(
            "li",
            tag(f"i.sk-cell.sk-is-{source or 'off'}"),
            month_word(source, tells_field=tells_field),
        )
        for source in (*(SOURCES if tells_field else ["field"]), "")
    )
    return tag("ul.sk-key", samples)


def strip(
    place: int, item: Item, typed: str | None, *, tells_field: bool, left_out: bool, focus: bool
) -> Html:
    """`place` is the item's index in the draft. `typed` is its name, during a renaming."""
    name = item.label()
    leave = (_("Put back {name}") if left_out else _("Leave out {name}")).format(name=name)
    kind = button(
        action("kind", place),
        kind_word(item.kind),
        look="sk-tool.sk-kind-of",
        classes={"sk-wanted": item.kind == "unknown"},
        aria_label=_("{name}: {what}").format(name=name, what=kind_word(item.kind)),
        disabled=left_out,
    )
    rename = _("Rename {name}").format(name=name)
    food = button(
        action("rename", place),
        picture(art.for_produce(item.name, item.kind)),
        tag("span", name),
        look="sk-food",
        aria_label=rename,
        title=rename,
        disabled=left_out,
        data_focus=focus,
    )
    months: Child = [
        _month(place, name, month, source, tells_field=tells_field, disabled=left_out)
        for month, source in zip(MONTHS, sources_by_month(item), strict=True)
    ]
    return tag(
        "li",
        food if typed is None else _name_box(rename, typed),
        kind,
        tag("div.sk-year", months),
        button(
            action("leave_out", place),
            icon("undo" if left_out else "close"),
            look="sk-tool.sk-leave",
            aria_label=leave,
            title=leave,
        ),
        classes={"sk-left-out": left_out},
    )


def _name_box(label: str, typed: str) -> Html:
    box = tag(
        "input",
        type="text",
        name="name",
        value=typed,
        maxlength=MAX_NAME,
        autocomplete="off",
        aria_label=label,
        data_focus=True,
    )
    done = tag("button.sk-tool", _("OK"), type="submit")
    return tag(
        "form.sk-food.sk-field", box, done, data_do=action("keep_name"), data_live=action("type")
    )


def _month(
    place: int, name: str, month: int, source: str, *, tells_field: bool, disabled: bool
) -> Html:
    said = _("{name}: {what}").format(name=name, what=month_name(month))
    if tells_field:
        said += f" ({month_word(source, tells_field=True)})"
    return button(
        action("month", place, month),
        short_month_name(month),
        look=f"sk-cell.sk-is-{source or 'off'}",
        aria_label=said,
        aria_pressed=None if tells_field else str(bool(source)).lower(),
        disabled=disabled,
    )
