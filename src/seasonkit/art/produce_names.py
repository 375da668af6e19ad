"""Which picture a produce name means, however a calendar spells it."""

import re
import unicodedata

# A picture's own name counts too. Whole names only: a "snow pea shoot" is no pea.
_ALSO_CALLED = {
    "apple": "pomme",
    "apricot": "abricot",
    "blueberry": "bleuet, myrtille",
    "cherry": "cerise, sweet cherry, sour cherry",
    "cranberry": "canneberge, atoca",
    "grape": "raisin, table grape",
    "muskmelon": "cantaloupe, rockmelon, melon, cantaloup, melon brodé",
    "peach": "pêche",
    "pear": "poire",
    "plum": "prune",
    "raspberry": "framboise",
    "rhubarb": "rhubarbe",
    "strawberry": "fraise",
    "watermelon": "melon d'eau, pastèque",
    "asparagus": "asperge",
    "bean": "green bean, snap bean, haricot, haricot vert",
    "beet": "beetroot, betterave",
    "bok-choy": "bok choi, pak choi, pak choy",
    "broccoli": "brocoli",
    "brussels-sprout": "chou de Bruxelles",
    "cabbage": "chou, green cabbage, chou vert",
    "carrot": "carotte",
    "cauliflower": "chou-fleur",
    "celery": "céleri",
    "corn": "sweet corn, sweetcorn, maïs, maïs sucré, blé d'Inde",
    "cucumber": "concombre",
    "eggplant": "aubergine",
    "garlic": "ail",
    "green-onion": "onion (green), spring onion, scallion, oignon vert",
    "leek": "poireau",
    "lettuce": "laitue",
    "mushroom": "champignon",
    "onion": "cooking onion, yellow onion, oignon, oignon jaune",
    "pea": "green pea, snow pea, pois, petit pois, pois vert, pois mange-tout",
    "pepper": "bell pepper, sweet pepper, capsicum, poivron",
    "potato": "pomme de terre, patate",
    "pumpkin": "citrouille",
    "radish": "radis",
    "spinach": "épinard",
    "squash": "winter squash, butternut squash, courge, courge d'hiver",
    "sweet-potato": "kumara, patate douce",
    "tomato": "tomate",
    "zucchini": "courgette",
}


def _stem(name: str) -> str:
    """What is left without case, accents, punctuation and plural endings."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.sub(r"(ies|es|[esxy])$", "", word) for word in re.findall(r"\w+", plain))


_PICTURE_OF = {
    _stem(name): picture
    for picture, others in _ALSO_CALLED.items()
    for name in (picture, *others.split(", "))
}


def drawn_as(name: str) -> str | None:
    without_notes = re.sub(r"(?i)\([^()]*\)|\bde (champ|serre)\b", " ", name)
    return _PICTURE_OF.get(_stem(name)) or _PICTURE_OF.get(_stem(without_notes))
