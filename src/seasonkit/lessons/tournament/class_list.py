"""Who has entered a tournament, what each is called on the big screen, and why any is left out."""

from collections.abc import Iterable
from typing import NamedTuple

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, listed
from seasonkit.core.i18n.animals import CLASS_ANIMALS
from seasonkit.core.spelling import fold
from seasonkit.lessons.marking.pile import MOST_PAPERS, NO_ROOM, Paper, Pile, in_order
from seasonkit.questions.answer import Answer
from seasonkit.questions.entries import Entry
from seasonkit.questions.kinds.tournament import TournamentEntry

BY = ("animal", "name")


class Competitor(NamedTuple):
    label: str  # no other has it
    animal: str  # "" for no picture
    name: str
    entry: Entry  # her latest


def students_in(
    papers: Iterable[Paper], name: str, by: str, taken: Iterable[str]
) -> list[Competitor]:
    """All who handed in the tournament's lesson. `taken` are labels that are not theirs to have."""
    papers, pile = [*papers], Pile()
    lessons = {paper.work.lesson for paper in papers if name in _tournaments(paper)}
    others = sorted({other for paper in papers for other in _tournaments(paper)})
    if others and not lessons:
        problem = _("No file has an entry named “{name}”. They have: {others}.")
        raise Refusal(problem.format(name=name, others=listed(others[:10])))
    for paper in papers:
        if (paper.work.lesson in lessons or not lessons) and pile.add(paper) == NO_ROOM:
            raise Refusal(_("A tournament takes at most {most} files.").format(most=MOST_PAPERS))
    ordered = dict(sorted(pile.papers.items(), key=lambda one: (in_order(one[1].name), one[0])))
    animals = {who: paper.work.animal for who, paper in ordered.items()}
    if by == "animal":
        _lend_animals(animals)
    students, used = [], {*map(fold, taken)}
    for who, paper in ordered.items():
        label = wanted = _(CLASS_ANIMALS[animals[who]]) if by == "animal" else paper.name
        twins = 1
        while fold(label) in used:
            label = f"{wanted} ({(twins := twins + 1)})"
        used.add(fold(label))
        entry = paper.answers().get(name, Answer()).entry
        students.append(Competitor(label, animals[who], paper.name, entry))
    return students


def _tournaments(paper: Paper) -> set[str]:
    asked = (question for file in paper.files for question in file.work.questions)
    return {question.id for question in asked if isinstance(question, TournamentEntry)}


def _lend_animals(animals: dict[str, str]) -> None:
    """To those who gave only a name. Her id picks it, so a late file seldom changes anyone's."""
    known = [*CLASS_ANIMALS]
    for who in sorted(who for who, animal in animals.items() if not animal):
        first = int(who[:8], 16) % len(known)
        free = (one for one in known[first:] + known[:first] if one not in animals.values())
        animals[who] = next(free, known[first])
