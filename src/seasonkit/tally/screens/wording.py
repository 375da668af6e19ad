"""What the tally says about its games, and how it puts its questions."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from seasonkit.core.i18n import _, ngettext
from seasonkit.harvest.match.settings import at_length
from seasonkit.harvest.match.wording import game_name, strategy_name
from seasonkit.harvest.rules import STANDARD, Rules
from seasonkit.tally.entries import Batch, Entry
from seasonkit.tally.ledger import Ledger
from seasonkit.tally.pooling import Answer, Counts
from seasonkit.tally.screens.draft import outcome_name
from seasonkit.tally.tally import Tally

USUAL_GAMES = (STANDARD, at_length(STANDARD, "short"), *map(Rules, (3, 2, 1)))
_MOST_HEADINGS = 12


class Asking(NamedTuple):
    question: str
    sides: list[str]
    answers: dict[Answer, str]


def facts(entry: Entry, *, with_rules: bool) -> str:
    parts = [outcome_name(entry.won), strategy_name(entry.strategy)]
    if entry.picked is not None:
        parts.append(str(entry.picked))
    if entry.rules.planting and entry.planted is not None:
        parts.append(_("planted: {count}").format(count=entry.planted))
    return " · ".join([*parts, entry.title or game_name(entry.rules)] if with_rules else parts)


def game_names(games: Sequence[Rules], ledger: Ledger) -> dict[Rules, str]:
    """An invention goes by its title, and by its rules too where two have the same."""
    titles = dict.fromkeys(games, "")
    for rules in games:
        if rules not in USUAL_GAMES and (totals := ledger.totals.get(rules)):
            titles[rules] = " / ".join(sorted(filter(None, totals.titles)))
    times = Counter(titles.values())
    return {
        rules: title if title and times[title] == 1 else f"{title} · {game_name(rules)}".strip(" ·")
        for rules, title in titles.items()
    }


def described(entry: Entry, *, with_rules: bool) -> str:
    return " · ".join(filter(None, [entry.team, facts(entry, with_rules=with_rules)]))


def arrival(counts: Counts, batches: Sequence[Batch]) -> str:
    added = ngettext("Added {count} game.", "Added {count} games.", counts.added)
    again = ngettext(
        "{count} was already in, and counts once.",
        "{count} were already in, and count once.",
        counts.again,
    )
    asked = ngettext(
        "{count} game waits for your answer.", "{count} games wait for your answer.", counts.asked
    )
    told = (added, counts.added), (again, counts.again), (asked, counts.asked)
    sentences = [sentence.format(count=count) for sentence, count in told if count]
    for batch in batches:
        if not batch.entries:
            sentences.append(_("{file} has no games in it.").format(file=batch.source))
        total = _("Row {row} of {file} is a total, so it is not counted.")
        sentences += [total.format(row=row, file=batch.source) for row in batch.totals]
        if batch.unread and not batch.unsure:
            unused = _("Not used from {file}: {headings}.")
            sentences.append(unused.format(file=batch.source, headings=_some(batch.unread)))
    return " ".join(sentences)


def _some(headings: Sequence[str]) -> str:
    return ", ".join([*headings[:_MOST_HEADINGS], *["…"] * (len(headings) > _MOST_HEADINGS)])


def asking(tally: Tally) -> Asking:
    """The first open question."""
    doubt, source, ours_id, theirs, columns = tally.questions[0]
    ours = tally.entry(ours_id)
    games = [entry for entry in (ours, *theirs[:1]) if entry]
    sides = [described(game, with_rules=games[0].rules != games[-1].rules) for game in games]
    labels: tuple[str, ...]
    if doubt == "differs":
        question = (
            _("A game in {file} has the id of one of ours, but does not agree with it.")
            if source
            else _("This code has the id of one of our games, but does not agree with it.")
        )
        sides = [_("Ours: {game}").format(game=sides[0]), _("New: {game}").format(game=sides[1])]
        labels = _("Keep ours"), _("Use the new one"), _("Count both")
    elif doubt == "removed_here":
        question = _("This game was removed, and has come in again.")
        labels = _("Leave it out"), _("Count it again")
    elif doubt == "removed_there":
        question = _("This game of ours was removed from {file}.")
        labels = _("Keep ours"), _("Remove this game")
    elif doubt == "unread":
        question = _("{file} has headings that the tally does not know.")
        advice = _(
            "If one says how the games were played, leave the file out. Put that in a column "
            "such as “Way to play”, “Gardens” or “Winter pieces”, and open the file again."
        )
        sides = [_some(columns), advice]
        labels = _("Leave it out"), _("Count it without them")
    else:
        question = _("{file} looks like a sheet that is already in. Is it the same one?")
        new = tally.new_rows()
        sides = [_("Rows: {rows}. Not seen before: {new}.").format(rows=len(theirs), new=new)]
        labels = _("Leave it out"), _("Add only the new rows"), _("Another sheet: count all")
    every: tuple[Answer, ...] = ("ours", "theirs", "both")
    answers = {a: label for a, label in zip(every, labels, strict=False) if a in tally.answers()}
    return Asking(question.format(file=source), sides, answers)
