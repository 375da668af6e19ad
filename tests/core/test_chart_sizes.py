"""The sizes that once aborted Python. release/test_charts.py sweeps every chart far more widely."""

from sweeping import sweep


def test_a_calendar_with_no_field_marks_is_drawn_at_any_size():
    sweep("plain calendar", [1, 13, 14, 15, 16, 25, 28, 32, 49, 50])
