"""`enter_tournament` for a student's notebook, and `open_tournament` for her teacher's."""

import json
from collections.abc import Callable, Mapping
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, percent
from seasonkit.core.screens.html import join, tag
from seasonkit.core.student_sources import sources_of
from seasonkit.harvest.display import choice_picture
from seasonkit.harvest.odds.tables.asking import NoTable, Unwritten, table_of
from seasonkit.harvest.odds.tables.handed_in import as_fields
from seasonkit.harvest.odds.tables.small_game import Dilemma, SmallGame, small_game
from seasonkit.harvest.rules import Rules, dump_rules, has_standard_turns
from seasonkit.hosts.notebook import answers
from seasonkit.hosts.notebook.widgets.check import show_verdict
from seasonkit.hosts.notebook.widgets.marking import MarkingGrid, read_papers
from seasonkit.lessons.exercises.checks import Feedback
from seasonkit.lessons.marking.uploads import Delivery
from seasonkit.lessons.tournament.class_list import BY
from seasonkit.lessons.tournament.entrant import Entrant
from seasonkit.lessons.tournament.standings import Tournament
from seasonkit.lessons.unanswered import note
from seasonkit.questions.entries import too_long
from seasonkit.questions.kinds.tournament import TournamentEntry
from seasonkit.questions.marks import BLANK, WRONG, Mark


class OwnEntrant(Entrant):
    @property
    def choices(self) -> pd.DataFrame:
        if self.chance is None:
            note(_("Enter a strategy in the tournament."))
        return super().choices

    def _ipython_display_(self) -> None:
        """Its own cell has said how it did."""


def enter_tournament(
    name: str, strategy: Callable[..., Any], rules: Rules, *, goal: float = 0, prompt: str = ""
) -> Entrant:
    """Work out a strategy's table of choices and its exact chance, and keep both for Hand in.

    name: what the entry is kept under. `open_tournament` takes the same name and rules.
    goal: the chance of winning, from 0 to 1, that counts as right.
    prompt: what the teacher's grid calls it.

    What comes back has `.chance`, `.choices`, and `.costliest()` for pictures of its worst choices.
    """
    game = small_game(_named(name, rules))
    question = TournamentEntry(
        name,
        prompt or _("Enter a strategy in the tournament."),
        rules=json.dumps(dump_rules(rules)) if has_standard_turns(rules) else "",
        goal=_checked_goal(goal, game),
    )
    source = "\n\n".join(sources_of(strategy).values())
    entrant, fields, choice = OwnEntrant(game, None, source), {}, None
    try:
        if not callable(strategy):
            raise Unwritten(_("Give the name of your function, with no brackets or quotes."))
        if problem := too_long(source):
            source = source[:2000] + " …"
            raise NoTable(problem)
        table = table_of(strategy, game)
    except Unwritten as blank:
        mark = Mark(BLANK, str(blank))
    except NoTable as fault:
        mark, choice = Mark(WRONG, str(fault)), fault.choice
    else:
        entrant, fields = OwnEntrant(game, game.play_of(table), source), as_fields(table, rules)
        mark = question.mark_for(entrant.chance or 0)
    if mark.verdict == BLANK:
        answers.QUESTIONS[name] = question
    else:
        said = mark.hint[:2000]
        answers.record(question, {"source": source, "verdict": mark.verdict, "said": said} | fields)
    words = mark.hint
    if fields:
        words += " " + _("Best play wins {chance}.").format(chance=percent(game.best_chance, 1))
    elif mark.verdict == WRONG:
        words += "\n" + _("You have no entry until this is mended.")
    _show(question, mark.verdict, words, choice)
    return entrant


def open_tournament(
    name: str,
    rules: Rules,
    *handed_in: str | PathLike[str] | MarkingGrid,
    by: str = "animal",
    beside: Mapping[str, Callable[..., Any]] | None = None,
) -> Tournament:
    """The class's leaderboard, by each entry's exact chance. No student's code is run.

    name, rules: as `enter_tournament` had them.
    handed_in: files, ZIP files or folders, which are only read; or a grid from `open_answers`.
    by: "animal" or "name", for what the big screen calls each student.
    beside: strategies of your own to compare with, as {"label": function}.

    What comes back shows as a chart. It has `.leaderboard`, `.entries` and `.partners()`.
    """
    if by not in BY:
        raise Refusal(f'by must be "animal" or "name", not {by!r:.60}.')
    own = {} if beside is None else beside
    if not (isinstance(own, Mapping) and all(map(callable, own.values()))):
        raise Refusal('beside must be like {"First move": first_move}, with a function for each.')
    paths = [Path(one).expanduser() for one in handed_in if not isinstance(one, MarkingGrid)]
    grids = [one.delivery() for one in handed_in if isinstance(one, MarkingGrid)]
    waiting = _("No entries yet.")
    if len(handed_in) == len(paths) == 1 and not paths[0].suffix:
        how = _("Put the handed-in files in the folder {path}, then run this cell again.")
        waiting += " " + how.format(path=paths[0])
        paths = [*filter(Path.exists, paths)]  # the lesson is written before anyone hands it in
    read = read_papers(paths)
    files = Delivery((*read.papers, *(p for grid in grids for p in grid.papers)), read.problems)
    own = {str(label): function for label, function in own.items()}
    return Tournament(name, small_game(_named(name, rules)), files, by, own, waiting)


def _named(name: object, rules: Rules) -> Rules:
    if not (isinstance(name, str) and name.strip()):
        raise Refusal(
            f'A tournament’s name comes first, in quotes, as in "champion"; not {name!r:.60}.'
        )
    return rules


def _checked_goal(goal: object, game: SmallGame) -> float:
    if isinstance(goal, bool) or not isinstance(goal, Real) or not 0 <= float(goal) <= 1:
        raise Refusal(f"goal is a chance from 0 to 1, such as 0.55; not {goal!r:.60}.")
    if round(float(goal), 3) > round(game.best_chance, 3):
        raise Refusal(f"Nobody can reach goal={goal}. Best play wins {game.best_chance:.3f}.")
    return float(goal)


def _show(question: TournamentEntry, verdict: str, words: str, choice: Dilemma | None) -> None:
    feedback = Feedback.of(verdict, words)
    page, text = feedback.html(), feedback.plain()
    if choice:
        given = _given(choice)
        page += join(choice_picture(choice.position, choice.roll, {}), tag("pre", given))
        text += f"\n{given}"
    show_verdict(question, page, text, verdict)


def _given(choice: Dilemma) -> str:
    """What her function was given, as she would write it."""
    parts = ("gardens", "winter", "player")
    lines = [f"position.{part} = {getattr(choice.position, part)}" for part in parts]
    return "\n".join([*lines, f"moves = {[*choice.moves]}"])
