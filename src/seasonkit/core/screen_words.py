"""The words that a screen shows, in either language, beside the ones to type in Python."""

from collections.abc import Container

from seasonkit.core.spelling import words_in

_SHOWN_AS = {
    "tomato": "tomatoes, tomate, tomates, red, rouge",
    "pea": "peas, pea pod, pea pods, pois, cosse de pois, cosses de pois, green, vert",
    "carrot": "carrots, carotte, carottes, orange",
    "corn": "ear of corn, ears of corn, maïs, épi de maïs, épis de maïs, yellow, jaune",
    "any": "star, any vegetable, étoile, légume au choix, black, noir",
    "winter": "snowflake, winter snowflake, snow, leaf, fall leaf, white, "
    "flocon, flocon d’hiver, flocon de neige, hiver, neige, feuille, feuille d’automne, blanc",
    "pass": "passer",
    "alone": "chacun pour soi, seul",
    "own_first": "le sien d’abord",
    "together": "ensemble",
    "random": "au hasard, hasard",
    "best": "meilleur jeu, meilleur",
    "beginner": "débutant",
    "learner": "apprenti",
    "expert": "",
}


def word_to_type(typed: object, known: Container[str]) -> str:
    """A sentence to end an error with, if `typed` is the screen's word for one of `known`."""
    words = words_in(typed[:60]) if isinstance(typed, str) else []
    for name, shown in _SHOWN_AS.items():
        spellings = map(words_in, [name, *shown.split(", ")])
        if words and name in known and typed != name and words in spellings:
            return f' For {typed!r}, type "{name}".'
    return ""
