from xml.etree import ElementTree

import pytest

from seasonkit import art
from seasonkit.produce.ontario import ontario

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
    with pytest.raises(ValueError, match=r"no picture .* Choose from apple, apricot"):
        art.svg(name)


@pytest.mark.parametrize(
    ("picture", "spellings"),
    [
        ("tomato", ["Tomatoes (Field)", " TOMATO ", "Tomates de serre", "tomate"]),
        ("cherry", ["Cherries", "cherry", "Cerises"]),
        ("peach", ["Peaches", "Pêches", "peche"]),
        ("potato", ["Potatoes", "Pommes de terre"]),
        ("sweet-potato", ["Sweet potatoes", "Patates douces", "Kūmara"]),
        ("cauliflower", ["Choux-fleurs", "chou fleur"]),
        ("watermelon", ["Melons d’eau", "melon d'eau"]),
        ("green-onion", ["Onions (Green)", "Oignons verts", "scallions"]),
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
        ("Snow Pea Shoots", "vegetable", "vegetable"),
        ("Fox", "vegetable", "vegetable"),
        ("", "unknown", "basket"),
    ],
)
def test_other_names_get_a_generic_picture_not_a_wrong_one(name, kind, picture):
    assert art.for_produce(name, kind) == picture


def test_ontario_gets_the_same_pictures_in_both_languages():
    pictures = set()
    for item in ontario().items:
        picture = art.for_produce(item.name, item.kind)
        assert art.for_produce(item.french_name, item.kind) == picture, item.french_name
        pictures.add(picture)
    assert pictures <= art.names()
    assert len(pictures - {"fruit", "vegetable"}) == 43
