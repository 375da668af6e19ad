"""The what-if explorer: change a rule, and watch each strategy's chance move."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from seasonkit.core.i18n import _, number, percent
from seasonkit.core.screens.bars import Bar, in_words, percents, sideways
from seasonkit.core.screens.html import Child, Html, action, button, sprite, tag, tick_box
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.slow import Slow
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import tool, toolbar
from seasonkit.core.types import Json
from seasonkit.harvest.match.invention import Invention
from seasonkit.harvest.match.settings import OPTIONS, rule_changed, rule_value
from seasonkit.harvest.match.wording import game_name, strategy_name
from seasonkit.harvest.rules import RULE_NAMES, STANDARD, Rules, dump_rules, load_rules
from seasonkit.harvest.screens.faces import whole_die
from seasonkit.harvest.screens.workshop.screen import FIRST_GAME, WorkshopScreen

if TYPE_CHECKING:
    import pandas as pd

MOST = {"per_crop": 8, "winter_pieces": 15}  # less than the board's, to keep up with a slider
SLID = [name for name in RULE_NAMES if name in OPTIONS]


class _Drawn(NamedTuple):
    rules: Rules
    chart: Html
    in_words: str
    harvests: dict[str, float]  # each strategy's mean


class ExplorerScreen(Screen):
    css = WorkshopScreen.css + styles("harvest/screens/explorer/explorer.css")
    look = "sk-explorer"
    picture = "die-winter"

    def __init__(self, host: Host, rules: Rules = STANDARD, *, inventing: bool = False) -> None:
        super().__init__(host)
        self.rules = self._first = self._spoken = rules
        self._findings = Slow(host, _find)
        self._inventing = inventing
        self._workshop = WorkshopScreen(host, FIRST_GAME if rules == STANDARD else rules)
        self._workshop.tools = lambda: tool(action("invent", 0), "settings", _("Sliders"))

    @property
    def first_shown(self) -> Rules:
        """The game that it opens on."""
        return FIRST_GAME if self._inventing and self._first == STANDARD else self._first

    @property
    def invention(self) -> Invention | None:
        """The game in the workshop, with `.name` and `.rules`; None until one is made."""
        return self._workshop.invention

    @property
    def results(self) -> "pd.DataFrame":
        """A row a strategy: `chance` from `low` to `high`, whether it is `exact`, and `picked`."""
        import pandas as pd

        from seasonkit.harvest.odds.survey import survey

        return pd.DataFrame(survey(self.rules))

    def spoken_name(self) -> str:
        return _("What if the rules were different?")

    def summary(self) -> str:
        changed = _("Changed rules: {game}.").format(game=game_name(self.rules))
        return f"{changed * (self.rules != self._first)} {self._workshop.summary()}".strip()

    def recalled(self) -> Child:
        return self._workshop.recalled()

    def dump(self) -> Json:
        workshop = {f"workshop/{part}": value for part, value in self._workshop.dump().items()}
        return {"rules": dump_rules(self.rules), "inventing": self._inventing} | workshop

    def restore(self, parts: Json) -> None:
        self.rules = self._spoken = load_rules(parts["rules"])
        if "inventing" in parts:
            self._inventing = parts["inventing"]
            self._workshop.restore({k.removeprefix("workshop/"): v for k, v in parts.items()})

    def action_for(self, name: str) -> Callable[..., Any] | None:
        in_the_workshop = self._workshop.action_for(name) if self._inventing else None
        return in_the_workshop or super().action_for(name)

    def next_by_itself(self) -> tuple[int, str] | None:
        return self._workshop.next_by_itself() if self._inventing else None

    def stage(self) -> Html:
        return self._workshop.stage() if self._inventing else super().stage()

    def do_invent(self, inventing: int) -> None:
        self._inventing = bool(inventing)

    def do_change(self, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            if name in MOST:
                value = min(int(value), MOST[name])
            self.rules = rule_changed(self.rules, name, value)

    def do_standard(self) -> None:
        self.rules = STANDARD

    def do_retry(self) -> None:
        self._findings.retry()

    def draw(self) -> Child:
        found, shown = self._findings.get(self.rules), self._findings.last
        if found and self._spoken != self.rules:
            self._spoken = self.rules
            self.host.say(found.in_words)
        # The last chart stays, faded, so that nothing moves under a finger on a slider.
        findings = tag(
            "div.sk-findings",
            (shown.chart, _harvests(shown)) if shown else self._findings.note(),
            aria_busy=str(bool(shown and not found)).lower(),
        )
        standard = tool(action("standard"), "again", _("Standard rules"))
        controls = tag("form.sk-rules", map(self._control, SLID), data_live=action("change"))
        heading = tag("h2", self.spoken_name())
        invent = button(
            action("invent", 1), sprite("die-basket"), _("Invent a game"), look="sk-tool"
        )
        die = self.rules.invented and tag("p.sk-the-game", whole_die(self.rules))
        return (
            toolbar(heading, standard, invent),
            die,
            tag("div.sk-explorer-body", controls, findings),
        )

    def _control(self, name: str) -> Html:
        option, value = OPTIONS[name], rule_value(self.rules, name)
        if not option.most:
            return tick_box(name, _(option.label), value)
        most = self.rules.gardens if name == "players" else MOST.get(name, option.most)
        return tag(
            "label.sk-slider",
            tag("span", _(option.label)),
            tag("input", type="range", name=name, min=1, max=most, value=value),
            tag("b", value, aria_hidden="true"),
        )


def _find(rules: Rules) -> _Drawn:
    from seasonkit.harvest.odds.survey import GAMES, survey

    bars = [
        Bar(
            strategy_name(found.strategy) + " · " + (_("exact") if found.exact else _("sampled")),
            found.chance,
            percent(found.chance, 1),
            interval=(found.low, found.high),
        )
        for found in survey(rules)
    ]
    source = _("exact figures are solved; sampled ones come from {games} games, with 95% whiskers.")
    chart = sideways(
        bars,
        1,
        _("How often do we beat Winter?"),
        ticks=percents(),
        across=_("Chance to win"),
        source=source.format(games=number(GAMES)),
    )
    return _Drawn(rules, chart, in_words(bars), {f.strategy: f.picked for f in survey(rules)})


def _harvests(found: _Drawn) -> Html:
    heading = _("Average harvest, out of {all} (sampled)")
    warning = _("A small crop is easy to clear, so with planting compare the harvests.")
    means = (
        tag("div", tag("dt", strategy_name(strategy)), tag("dd", number(mean, 1)))
        for strategy, mean in found.harvests.items()
    )
    return tag(
        "div.sk-harvests",
        tag("p", heading.format(all=number(found.rules.vegetables))),
        tag("dl", means),
        tag("p.sk-small", found.rules.planting and warning),
    )
