"""Two table games about harvests and seasons, for Jupyter classrooms."""

from typing import TYPE_CHECKING

from seasonkit.lazy import lazy_exports

if TYPE_CHECKING:
    from seasonkit import cards, charts, harvest
    from seasonkit.i18n import set_language
    from seasonkit.produce import ProduceError, in_season, load_produce, produce_by_month
    from seasonkit.screens.cards.screen import play_cards
    from seasonkit.screens.harvest.screen import play_harvest
    from seasonkit.screens.odds.explorer import what_if
    from seasonkit.screens.produce.month_picker import month_picker
    from seasonkit.screens.produce.upload import upload_calendar
    from seasonkit.screens.tally.screen import class_tally

__all__ = [
    "ProduceError",
    "cards",
    "charts",
    "class_tally",
    "harvest",
    "in_season",
    "load_produce",
    "month_picker",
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
        "cards": "seasonkit.cards",
        "charts": "seasonkit.charts",
        "class_tally": "seasonkit.screens.tally.screen",
        "harvest": "seasonkit.harvest",
        "in_season": "seasonkit.produce",
        "load_produce": "seasonkit.produce",
        "month_picker": "seasonkit.screens.produce.month_picker",
        "play_cards": "seasonkit.screens.cards.screen",
        "play_harvest": "seasonkit.screens.harvest.screen",
        "produce_by_month": "seasonkit.produce",
        "set_language": "seasonkit.i18n",
        "upload_calendar": "seasonkit.screens.produce.upload",
        "what_if": "seasonkit.screens.odds.explorer",
    },
)
