"""Run an experiment: roll dice, or have the computer play harvest games. Each run has a seed."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

from seasonkit.harvest.match.settings import OPTIONS, rule_changed
from seasonkit.harvest.rules import Rules
from seasonkit.questions.numbers import whole
from seasonkit.questions.question import SEED, SIZE, Entry, Question

MOST_TRIALS = 100_000


def run(question: Question, entry: Entry, size: int, seed: int) -> Entry:
    """The entry for one run, under the rules that `entry` has chosen."""
    settings, chosen = question.settings, {}
    if "games" in settings:
        counts = {
            row: _wins(game["strategy"], rules(question, entry, row), size, seed)
            for row, game in settings["games"].items()
        }
        chosen = rules_as_entry(question, rules(question, entry))
    else:
        dice = Random(seed)
        throws = (dice.choices(settings["faces"], k=settings["dice"]) for _ in range(size))
        counts = Counter(map(outcome, throws))
    results = {row.id: str(counts.get(row.id, 0)) for row in question.rows}
    return chosen | results | {SIZE: str(size), SEED: str(seed)}


def outcome(faces: Any) -> str:
    """Numbered dice are added up. Others are named in order."""
    numbered = all(face.isdecimal() for face in faces)
    return str(sum(map(int, faces))) if numbered else ", ".join(faces)


def rules(question: Question, entry: Entry, row: str = "") -> Rules:
    """A row's rules, or the first row's, with the student's changes."""
    found = Rules(**question.settings["games"][row or question.rows[0].id]["rules"])
    for name in question.settings.get("change", ()):
        text, most = entry.get(f"#{name}", ""), OPTIONS[name].most
        if most and 1 <= (count := whole(text) or 0) <= most:
            found = rule_changed(found, name, count)
        elif not most and text in ("True", "False"):
            found = rule_changed(found, name, text == "True")
    return found


def rules_as_entry(question: Question, chosen: Rules) -> Entry:
    spelled = replace(chosen, players=chosen.seats)
    return {f"#{name}": str(getattr(spelled, name)) for name in question.settings.get("change", ())}


def _wins(strategy: str, rules: Rules, games: int, seed: int) -> int:
    """How often the whole crop comes in. Every strategy gets the same dice."""
    from seasonkit.harvest.odds.simulation.simulate import columns

    picked = columns(strategy, rules, games, seed, lambda done: None)["picked"]
    return int((picked == rules.vegetables).sum())
