"""Which picture a produce name means, however a calendar spells it."""

import re
import unicodedata
from functools import lru_cache

# A picture's own name counts too. Whole names only: a "snow pea shoot" is no pea.
_ALSO_CALLED = {
    "apple": "pomme",
    "apricot": "abricot",
    "blueberry": "bleuet, myrtille",
    "cherry": "cerise, sweet cherry, sour cherry",
    "crabapple": "crab apple, pommette",
    "cranberry": "canneberge, atoca",
    "currant": "red currant, redcurrant, gadelle",
    "gooseberry": "groseille, groseille à maquereau",
    "grape": "raisin, table grape",
    "haskap": "haskap berry, honeyberry, camerise",
    "muskmelon": "cantaloupe, rockmelon, melon, cantaloup, melon brodé",
    "nectarine": "brugnon",
    "peach": "pêche",
    "pear": "poire",
    "plum": "prune",
    "raspberry": "framboise",
    "rhubarb": "rhubarbe",
    "strawberry": "fraise",
    "watermelon": "melon d'eau, pastèque",
    "amaranth": "edible amaranth, hinn choy, amarante, amarante comestible",
    "artichoke": "globe artichoke, artichaut",
    "asian-vegetables": "asian greens, légume asiatique",
    "asparagus": "asperge",
    "bean": "green bean, snap bean, haricot, haricot vert",
    "beet": "beetroot, betterave",
    "bitter-melon": "bitter melon/fuzzy squash, melon amer, melon amer/courge velue",
    "bok-choy": "bok choi, pak choi, pak choy",
    "broccoli": "brocoli",
    "brussels-sprout": "chou de Bruxelles",
    "cabbage": "chou, green cabbage, chou vert",
    "carrot": "carotte",
    "cauliflower": "chou-fleur",
    "celery": "céleri",
    "corn": "sweet corn, sweetcorn, maïs, maïs sucré, blé d'Inde",
    "cucumber": "concombre",
    "daikon": "daikon radish, radis daïkon",
    "eggplant": "aubergine",
    "gai-lan": "Chinese broccoli, brocoli chinois",
    "garlic": "ail",
    "garlic-scape": "scape, fleur d'ail",
    "green-onion": "spring onion, scallion, oignon vert",
    "kale": "chou frisé",
    "leek": "poireau",
    "lettuce": "laitue",
    "mushroom": "champignon",
    "mustard-greens": "gai choy, feuille de moutarde",
    "napa-cabbage": "nappa cabbage, Chinese cabbage, chou nappa, chou chinois",
    "onion": "cooking onion, yellow onion, oignon, oignon jaune",
    "parsnip": "panais",
    "pea": "green pea, pois, petit pois, pois vert",
    "pea-shoot": "snow pea shoot, dow miu, pousse de pois",
    "pepper": "bell pepper, sweet pepper, capsicum, poivron",
    "potato": "pomme de terre, patate",
    "pumpkin": "citrouille",
    "radicchio": "chicorée rouge",
    "radish": "radis",
    "rapini": "broccoli rabe",
    "red-onion": "oignon rouge",
    "rutabaga": "swede, chou-navet",
    "snow-pea": "mangetout, pois mange-tout",
    "spinach": "épinard",
    "sprout": "bean sprout, germe",
    "squash": "winter squash, butternut squash, courge, courge d'hiver",
    "summer-squash": "courge d'été",
    "sweet-potato": "kumara, patate douce",
    "tomato": "tomate",
    "water-spinach": "tung choy, liseron d'eau",
    "yow-choy": "yu choy, choy sum",
    "zucchini": "courgette",
}
# With its brackets left off, each of these would get another food's picture.
_NOT_DRAWN = (
    "ground cherry, cerise de terre, Jerusalem artichoke, black currant, cape gooseberry, "
    "winter melon, prickly pear, hot pepper, chili pepper, red cabbage, chou rouge"
)


def _stem(name: str) -> str:
    """What is left without case, accents, punctuation and plural endings."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.sub(r"(ies|es|[esxy])$", "", word) for word in re.findall(r"\w+", plain))


_PICTURE_OF: dict[str, str | None] = {
    _stem(name): picture
    for picture, others in _ALSO_CALLED.items()
    for name in (picture, *others.split(", "))
} | {_stem(name): None for name in _NOT_DRAWN.split(", ")}


@lru_cache(maxsize=512)
def drawn_as(name: str) -> str | None:
    """The most exact picture: "Potatoes (Sweet)" is a sweet potato, "Potatoes (New)" a potato."""
    turned = " ".join(reversed(re.split(r"[(,]", name)))
    without_notes = re.sub(r"(?i)\([^()]*\)|\bde (champ|serre)\b", " ", name)
    stems = map(_stem, (name, turned, without_notes))
    return next((_PICTURE_OF[stem] for stem in stems if stem in _PICTURE_OF), None)
