"""What a host says around a screen: problems, and what has been kept."""

from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, Html, action, button, picture, tag
from seasonkit.core.screens.kept import Kept
from seasonkit.core.screens.toolbar import icon, tool


def _close(do: str, *, guard: bool = False) -> Html:
    return button(do, icon("close"), look="sk-tool", aria_label=_("Close"), data_guard=guard)


def problem(message: str, details: str = "") -> Html:
    """The script puts this beside the control that was used."""
    text = tag(
        "div.sk-notice-text",
        tag("p", message, role="alert"),
        details and tag("details", tag("summary", _("Details")), tag("pre", details)),
        tabindex=0,
    )
    return tag("div.sk-notice", text, _close(action("dismiss")))


def bar(message: str, *buttons: Child, close: str | None = None, trouble: bool = False) -> Html:
    """A line above or below a screen, which stops nobody playing."""
    text = tag("p", message, role="alert" if trouble else None)
    closer = close and _close(close)
    return tag("div.sk-bar", text, buttons, closer, classes={"sk-trouble": trouble})


def progress(share: float) -> Html:
    meter = tag("progress", value=f"{share:.2f}")
    return tag("label.sk-progress", tag("span", _("One moment…")), meter, data_key="progress")


def offer_earlier(newest: Kept, *, has_more: bool) -> Html:
    # Guarded, since it comes up under the finger that tapped Start fresh.
    face = icon("undo"), _("Bring it back")
    bring = button(action("bring_back", newest.owner), face, look="sk-tool", data_guard=True)
    decline = _close(action("decline"), guard=True)
    offer = _("Earlier: {work}").format(work=newest.summary)
    return bar(offer, bring, has_more and earlier_button(), decline)


def earlier_button() -> Html:
    return tool(action("earlier", 1), "earlier", _("Earlier work"))


def earlier_work(each: list[Kept]) -> Html:
    def bring(kept: Kept) -> Html:
        label = f"{_('Bring it back')}: {kept.summary}"
        return button(action("bring_back", kept.owner), _("Bring it back"), aria_label=label)

    return tag(
        "div.sk-stage.sk-stored",
        tag("div.sk-buttons", button(action("earlier", 0), icon("undo"), _("Back"))),
        tag("h2", _("Earlier work"), tabindex=-1, data_focus=True),
        tag("p", _("When you bring one back, what you have now is set aside here.")),
        tag("ul.sk-kept", (kept.row(bring(kept)) for kept in each)),
    )


def start_fresh_button(look: str = "sk-tool") -> Html:
    label = _("Start fresh")
    return button(action("start_fresh"), icon("fresh"), tag("span", label), look=look, title=label)


def fresh_buttons(has_earlier: bool) -> Child:
    """For a row of tabs."""
    label, look = _("Earlier work"), "sk-button.sk-fresh"
    earlier = button(
        action("earlier", 1),
        icon("earlier"),
        look=f"{look}.sk-earlier",
        aria_label=label,
        title=label,
    )
    return has_earlier and earlier, start_fresh_button(look)


def kept_as(name: str, *, has_earlier: bool = False) -> Html:
    kept = _("Kept with this notebook as “{name}”.").format(name=name)
    return bar(kept, has_earlier and earlier_button(), start_fresh_button())


def unreadable() -> str:
    return _("Some kept work could not be opened, so it is set aside. Nothing was deleted.")


def too_old(safari: str = "16") -> str:
    return _(
        "This browser is too old for Seasonkit. "
        "Use Safari {version} or later, or an up-to-date Chrome, Edge or Firefox."
    ).format(version=safari)


def carry_on(art: str, summary: str) -> Html:
    """After a long pause, the device may have changed hands."""
    yes = button(
        action("carry_on"), icon("next"), _("Carry on"), look="sk-button.sk-go", data_focus=True
    )
    return tag(
        "div.sk-stage.sk-question",
        picture(art),
        tag("h2", _("Carry on?")),
        tag("p", summary),
        tag("div.sk-buttons", yes, start_fresh_button("sk-button")),
    )
