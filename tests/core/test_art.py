import re
from collections import defaultdict
from xml.etree import ElementTree

import pytest

from seasonkit.cards.card import produce_cards
from seasonkit.core import art
from seasonkit.core.i18n import LANGUAGES, _, speaking
from seasonkit.core.i18n.animals import CLASS_ANIMALS
from seasonkit.core.i18n.players import ANIMALS
from seasonkit.produce.ontario import EDITIONS, ontario

SHAPES = {"svg", "g", "path", "rect", "circle", "ellipse"}


@pytest.mark.parametrize("name", sorted(art.names()))
def test_a_picture_can_be_inlined_many_times(name):
    root = ElementTree.fromstring(art.svg(name))
    assert root.get("viewBox") == ("0 0 300 200" if name.startswith("scene-") else "0 0 100 100")
    for element in root.iter():
        assert element.tag.removeprefix("{http://www.w3.org/2000/svg}") in SHAPES
        assert not {"id", "class", "style"} & set(element.attrib)


def test_no_two_pictures_are_the_same():
    assert len({art.svg(name) for name in art.names()}) == len(art.names())


@pytest.mark.parametrize("name", ["kiwi", "../pictures/apple"])
def test_an_unknown_picture_is_refused_with_the_choices(name):
    with pytest.raises(ValueError, match=r"no picture .* Choose from amaranth, apple"):
        art.svg(name)


@pytest.mark.parametrize(
    ("picture", "spellings"),
    [
        ("tomato", ["Tomatoes (Field)", " TOMATO ", "Tomates de serre", "tomate"]),
        ("cherry", ["Cherries", "cherry", "Cerises"]),
        ("peach", ["Peaches", "Pêches", "peche"]),
        ("potato", ["Potatoes", "Pommes de terre"]),
        ("sweet-potato", ["Sweet potatoes", "Patates douces", "Kūmara", "Potatoes (Sweet)"]),
        ("cauliflower", ["Choux-fleurs", "chou fleur"]),
        ("watermelon", ["Melons d’eau", "melon d'eau"]),
        ("green-onion", ["Onions (Green)", "Oignons verts", "scallions"]),
        ("red-onion", ["Onions (Red)", "Onions, red", "Oignons (rouges)"]),
        ("leek", ["Leeks", "Poireaux"]),
        ("corn", ["Maïs", "Sweet corn", "Blé d'Inde"]),
    ],
)
def test_a_name_finds_its_picture_however_it_is_spelled(picture, spellings):
    assert {art.for_produce(name, "vegetable") for name in spellings} == {picture}


@pytest.mark.parametrize(
    ("name", "kind", "picture"),
    [
        ("Pineapple", "fruit", "fruit"),
        ("Prunes de Damas", "fruit", "fruit"),
        ("Sunflower Shoots", "vegetable", "vegetable"),
        ("Artichokes (Jerusalem)", "vegetable", "vegetable"),
        ("Cherries (Ground)", "fruit", "fruit"),
        ("Fox", "vegetable", "vegetable"),
        ("", "unknown", "basket"),
    ],
)
def test_other_names_get_a_generic_picture_not_a_wrong_one(name, kind, picture):
    assert art.for_produce(name, kind) == picture


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_ontario_food_has_its_own_picture_in_both_languages(edition):
    foods = defaultdict(set)
    for item, card in produce_cards(ontario(edition)).items():
        names = (item.name, item.french_name, card.name, card.french_name)
        pictures = {art.for_produce(name, item.kind) for name in names}
        assert len(pictures) == 1, names
        assert pictures <= art.names() - {"fruit", "vegetable", "basket"}, names
        # Only the same food, grown another way, may share a picture.
        foods[pictures.pop()].add(re.sub(r" \((Field|Greenhouse|Forced|Assorted)\)", "", item.name))
    assert [names for names in foods.values() if len(names) > 1] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_whole_class_has_a_picture_and_a_name_each(language):
    with speaking(language):
        names = {_(name) for name in CLASS_ANIMALS.values()}
    assert len(names) == len(CLASS_ANIMALS) == 48
    assert CLASS_ANIMALS.keys() <= art.names()
    assert list(CLASS_ANIMALS)[: len(ANIMALS)] == list(ANIMALS)
