"""Foods' names and kinds, as a grocer sorts them: rhubarb is a fruit and a tomato a vegetable."""

import re
from functools import lru_cache
from itertools import pairwise

from seasonkit.core.spelling import fold, word_set, words_in

_FRUITS = word_set("""
    apple apricot avocado banana berry cantaloupe cherimoya cherry citrus clementine crabapple
    currant date feijoa fig fruit grape grapefruit guava haskap honeydew kiwi kiwifruit kumquat
    lemon lime loquat lychee mandarin mango melon muskmelon nashi nectarine orange papaya
    passionfruit pawpaw peach pear persimmon pineapple plum pluot pomegranate pomelo prune quince
    rhubarb rockmelon saskatoon satsuma tamarillo tangelo tangerine watermelon
    abricot airelle amelanche ananas argousier avocat baie banane bleuet brugnon camerise canneberge
    cantaloup cassis cerise chicoutai citron coing datte figue fraise framboise gadelle grenade
    groseille kaki mandarine mangue mirabelle mure myrtille pamplemousse papaye pasteque peche poire
    pomme pommette raisin rhubarbe sureau
""")
_VEGETABLES = word_set("""
    amaranth artichoke arugula asparagus aubergine bean beet beetroot broccoli broccolini butternut
    buttercup cabbage capsicum carrot cauliflower celeriac celery chard chicory chili chilli choi
    choko choy collard corn courgette cress cucumber daikon edamame eggplant endive escarole fennel
    fiddlehead garlic greens horseradish jalapeno kale kamokamo kohlrabi kumara leek lettuce marrow
    mesclun microgreen mushroom okra onion parsnip pea pepper potato puha pumpkin radicchio radish
    rapini rocket romaine rutabaga salad scallion shallot silverbeet spinach sprout squash sunchoke
    swede sweetcorn taro tomatillo tomato turnip vegetable watercress yam zucchini
    basil chive cilantro coriander dill mint oregano parsley rosemary sage thyme
    ail amarante artichaut asperge bette betterave blette brocoli carotte celeri champignon chicoree
    chou citrouille concombre cornichon courge cresson echalote epinard fenouil feve germe gourgane
    haricot laitue legume liseron mache mais moutarde navet oignon panais patate piment poireau pois
    poivron potiron rabiole radis roquette salade tomate topinambour
    aneth basilic ciboulette coriandre menthe persil romarin thym
""")
_NOT_FRUIT = re.compile(r"pommes? de terre|(bitter|winter) melon|melons? amer|tetes? de violon")
_KIND_WORDS = {
    "vegetable": word_set(
        "v l vegetable veg veggie vege legume root green leafy tuber brassica allium mushroom "
        "fungus fungi herb racine verdure champignon herbe"
    ),
    "fruit": word_set("f fruit berry citrus melon baie agrume"),
}
_PLAIN_KINDS = word_set("fruit vegetable veg veggie legume")
_DESCRIBING = word_set("fresh local other stone tree soft petit fine frais locaux autre salad")
# After a comma these tell which sort, as in "Onions, red" and "Tomatoes, cherry".
_SORTS = word_set("""
    red green yellow white black purple sweet sour hot wild baby new early late summer winter spring
    field greenhouse fresh dried cooking snap snow wax rouge vert verte jaune blanc noir doux douce
""")
_VARIETIES = re.compile(
    r"tomato(es)?, (cherry|grape|plum)|peppers?, (banana|chill?i|jalapeno)"
    r"|squash, butter(nut|cup)|lettuce, romaine"
)
_GROUPS = word_set("berry cabbage citrus fruit greens melon salad sprout squash vegetable")
_COMMA = re.compile(r"[,;•](?![^()]{0,80}\))")  # but not inside brackets
_AND = re.compile(r" (?:and|et|&) ")


def _forms(words: list[str]) -> set[str]:
    """Each word, and whatever its singular might be."""
    return {
        form
        for word in words
        for form in (
            word,
            re.sub("[sx]$", "", word),
            word.removesuffix("es"),
            re.sub("ies$", "y", word),
        )
    }


@lru_cache(maxsize=1024)
def known_kind(name: str) -> str | None:
    """The kind of an item that the kit knows, in English or French."""
    for part in (name.split("(")[0], name):
        words = words_in(part)
        forms = _forms(words)
        # Vegetables come first because they borrow fruits' names: cherry tomato, banana pepper.
        if forms & _VEGETABLES or _NOT_FRUIT.search(" ".join(words)):
            return "vegetable"
        if forms & _FRUITS or any(form.endswith(("berry", "currant")) for form in forms):
            return "fruit"
    return None


@lru_cache(maxsize=1024)
def stated_kind(text: str) -> str | None:
    """The kind that a cell such as "Veg", "légume" or "stone fruit" states, if it says just one."""
    words = words_in(text)
    kinds = [kind for kind, names in _KIND_WORDS.items() if _forms(words) & names]
    return kinds[0] if len(kinds) == 1 and len(words) <= 4 else None


def plain_kind(text: str) -> str | None:
    """The kind in "Fruits" or "légume". "Herbs" and "Stone fruit" may be items instead."""
    return stated_kind(text) if fold(text).rstrip("s: ") in _PLAIN_KINDS else None


def heading_kind(text: str) -> str | None:
    """The kind of the items under a heading such as "Fruits" or "Root vegetables"."""
    words = [word for word in words_in(text) if not _forms([word]) & _DESCRIBING]
    named = _forms(words) & word_set("fruit vegetable veg veggie legume herb herbe")
    plain = all(stated_kind(word) for word in words)
    return stated_kind(text) if named and plain else None


def foods_in(text: str, *, listed: bool) -> tuple[list[str], bool | None]:
    """A cell's parts, and whether they seem to be several foods: None if it is plainly one name.

    A cell that is `listed` under or beside its months is likelier to hold several.
    """
    if not _COMMA.search(text) and not _AND.search(text):
        return [text], None
    parts = [re.sub(r"^(and|et|&|-) ", "", part.strip()) for part in _COMMA.split(text)]
    parts = [part for part in parts if part]
    starts = [at for at in range(len(parts)) if not at or not _is_a_sort(*parts[at - 1 : at + 1])]
    parts = [", ".join(parts[start:end]) for start, end in pairwise([*starts, len(parts)])]
    last = _AND.split(parts[-1]) if parts else []
    if all(map(known_kind, last)) and (len(parts) > 1 or (listed and text.count(" ") == 2)):
        parts[-1:] = last
    if len(parts) < 2:
        return parts, None
    known = [bool(known_kind(part)) for part in parts]
    if listed:  # but "Squash, zucchini" is likely one
        narrowed = _forms([fold(parts[0])]) & _GROUPS and parts[0].istitle() and parts[1].islower()
        return parts, len(parts) > 2 or (all(known) and not narrowed)
    if not any(known[1:]):
        return parts, None
    plural = all(part.endswith("s") for part in parts[1:]) or len(parts) > 2
    return parts, all(known) and plural and not _forms(words_in(text)) & _GROUPS


def names_a_sort(text: str) -> bool:
    """Whether "(Gala)" or "(green)" is part of a name, as "(plenty this week)" is not."""
    return not text.islower() or bool(known_kind(text)) or _is_a_sort("", text)


def _is_a_sort(food: str, text: str) -> bool:
    plain = all(word in _SORTS or word[:-1] in _SORTS for word in words_in(text))
    return (plain and not known_kind(text)) or bool(_VARIETIES.fullmatch(fold(f"{food}, {text}")))
