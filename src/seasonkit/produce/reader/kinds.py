"""Fruit or vegetable, as a grocer sorts them: rhubarb is a fruit and a tomato a vegetable."""

import re
from functools import lru_cache

from seasonkit.produce.spelling import fold, word_set, words_in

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
        if forms & _FRUITS or any(form.endswith("berry") for form in forms):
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
