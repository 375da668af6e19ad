"""The three units, and their lessons in order. A file's number is only part of its name."""

from typing import NamedTuple

from seasonkit.core.i18n import N_


class Unit(NamedTuple):
    title: str
    lessons: tuple[str, ...]


UNITS = {
    "primary": Unit(
        N_("Primary, K–3"),
        (
            "01-harvest-together",
            "10-rabbits-four-baskets",
            "11-soup-for-everyone",
            "12-no-peeking",
            "02-whats-in-season",
        ),
    ),
    "junior": Unit(
        N_("Junior, grades 4–6"),
        (
            "03-likely-or-unlikely",
            "13-double-trouble",
            "04-does-helping-help",
            "14-the-harvest-news",
            "05-eating-local",
            "06-design-a-fair-game",
            "15-the-games-fair",
        ),
    ),
    "senior": Unit(
        N_("Grades 7–12"),
        (
            "07-break-the-card-game",
            "08-code-a-strategy",
            "09-exactly-how-likely",
            "16-a-rule-of-your-own",
        ),
    ),
}
COURSE = tuple(name for unit in UNITS.values() for name in unit.lessons)


def step_since_version_1(lesson_id: str, step: int) -> int:
    """Where a step of version 1's stored work is now. Owl's board has added two to lesson 4."""
    return step + 2 if lesson_id == "04-does-helping-help" and step > 4 else step
