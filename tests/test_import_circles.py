"""No module needs itself, however many others lie between, and however lazily."""

from graphlib import TopologicalSorter

from test_layout import INSIDE


def test_no_modules_import_each_other_in_a_circle():
    order = list(TopologicalSorter(INSIDE).static_order())  # a CycleError names the circle
    assert order.index("seasonkit.produce.calendar") < order.index("seasonkit.produce.ontario")
