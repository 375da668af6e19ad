"""Counting vegetables and the die's faces: Harvest together, and Likely or unlikely?"""

from collections.abc import Callable, Mapping

from seasonkit.harvest.rules import ANY, STANDARD, WINTER
from seasonkit.lessons.exercises.answers import Choices, Hint, Unanswered, number

PICTURE_GRAPH = {"tomato": 5, "pea": 3, "carrot": 6, "corn": 4}  # as drawn in the lesson

# Each event, with a test of whether a face makes it happen, and a hint.
_EVENTS: dict[str, tuple[Callable[[str], bool], str]] = {
    "I roll Winter": (lambda face: face == WINTER, "How many faces show the snowflake?"),
    "I do not roll Winter": (lambda face: face != WINTER, "Cover the snowflake. Count the rest."),
    "I roll a banana": (lambda face: face == "banana", "Look at the die. Can you find a banana?"),
    "I may pick a carrot": (
        lambda face: face in ("carrot", ANY),
        "What does the star let you pick?",
    ),
    "I roll red, green or yellow": (
        lambda face: face in ("tomato", "pea", "corn"),
        "The tomato is red, the pea is green and the corn is yellow. Count those faces.",
    ),
    "I roll one of the faces": (lambda face: True, "Is there any face that does not count?"),
}


def count_carrots() -> Choices:
    carrots = PICTURE_GRAPH["carrot"]
    again = "Touch each carrot once, and count out loud."
    replies = {carrots - 2: again, carrots - 1: again, carrots: "You counted every one."}
    replies[carrots + 1] = again
    return Choices({str(count): reply for count, reply in replies.items()}, str(carrots))


def carrots_and_peas() -> Choices:
    carrots, peas = PICTURE_GRAPH["carrot"], PICTURE_GRAPH["pea"]
    match = "Match each pea with a carrot. Count the carrots with no partner."
    replies = {
        carrots - peas - 1: match,
        carrots - peas: "That many carrots have no partner.",
        carrots: f"That is all the carrots. {match}",
        carrots + peas: f"That is the carrots and the peas together. {match}",
    }
    return Choices({str(count): reply for count, reply in replies.items()}, str(carrots - peas))


def finish_a_garden() -> Choices:
    replies = {
        "Fox’s garden": "Fox would still have lots to pick. Who is nearly done?",
        "Owl’s garden": "Owl is done, so a Winter piece comes off. That helps everyone.",
    }
    return Choices(replies, "Owl’s garden")


def banana_word() -> Choices:
    replies = {
        "impossible": "No face has a banana, so it can never happen.",
        "unlikely": "Unlikely things do happen sometimes. Could this ever happen?",
        "likely": "Look at the die. Can you find a banana?",
        "certain": "Certain means that it happens every time.",
    }
    return Choices(replies, "impossible")


def winter_word() -> Choices:
    replies = {
        "impossible": "Did anyone in your class roll Winter?",
        "unlikely": "One face is Winter, and all the others are not.",
        "equally likely": "Count the faces that are Winter. Now count the faces that are not.",
        "likely": "Likely things happen more than half the time. Look at your graph.",
        "certain": "Certain means that it happens on every roll.",
    }
    return Choices(replies, "unlikely")


def next_roll() -> Choices:
    replies = {
        "more likely": "Has anything about the die changed?",
        "just as likely": "A die does not remember. It still has the same faces.",
        "less likely": "Can a die remember what it rolled?",
    }
    return Choices(replies, "just as likely")


def probability_line(answer: object) -> str:
    if not isinstance(answer, Mapping) or not _EVENTS.keys() <= answer.keys():
        raise Hint("Keep the words in quotes as they were, and change only the numbers.")
    if all(faces == 0 for faces in answer.values()):
        raise Unanswered("Change the numbers, then run the cell again.")
    for event, (happens, hint) in _EVENTS.items():
        number(answer[event], sum(map(happens, STANDARD.die)), [], f"Look at “{event}”. {hint}")
    return "The more faces an event has, the nearer it is to certain."
