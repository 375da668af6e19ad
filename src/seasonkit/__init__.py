"""Two table games about harvests and seasons, for Jupyter classrooms."""

from typing import TYPE_CHECKING

from seasonkit.lazy import lazy_exports

if TYPE_CHECKING:
    from seasonkit import cards, charts, harvest
    from seasonkit.hosts.class_frames import open_class
    from seasonkit.i18n import set_language
    from seasonkit.produce import ProduceError, by_crop, in_season, load_produce, produce_by_month
    from seasonkit.widgets.card_table import play_cards
    from seasonkit.widgets.explorer import what_if
    from seasonkit.widgets.harvest_board import play_harvest
    from seasonkit.widgets.month_picker import month_picker
    from seasonkit.widgets.tally import class_tally
    from seasonkit.widgets.upload import upload_calendar

__all__ = [
    "ProduceError",
    "by_crop",
    "cards",
    "charts",
    "class_tally",
    "harvest",
    "in_season",
    "load_produce",
    "month_picker",
    "open_class",
    "play_cards",
    "play_harvest",
    "produce_by_month",
    "set_language",
    "upload_calendar",
    "what_if",
]

__getattr__, __dir__ = lazy_exports(
    globals(),
    {
        "ProduceError": "seasonkit.produce",
        "by_crop": "seasonkit.produce",
        "cards": "seasonkit.cards",
        "charts": "seasonkit.charts",
        "class_tally": "seasonkit.widgets.tally",
        "harvest": "seasonkit.harvest",
        "in_season": "seasonkit.produce",
        "load_produce": "seasonkit.produce",
        "month_picker": "seasonkit.widgets.month_picker",
        "open_class": "seasonkit.hosts.class_frames",
        "play_cards": "seasonkit.widgets.card_table",
        "play_harvest": "seasonkit.widgets.harvest_board",
        "produce_by_month": "seasonkit.produce",
        "set_language": "seasonkit.i18n",
        "upload_calendar": "seasonkit.widgets.upload",
        "what_if": "seasonkit.widgets.explorer",
    },
)
