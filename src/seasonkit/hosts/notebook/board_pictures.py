"""A picture of each screen before anyone has touched it, for a notebook that has not been run.

None shows a result, or anything that depends on the dice or the date.
"""

from seasonkit.cards.screens.screen import CardScreen
from seasonkit.core.drawing import CARD, LINE, Drawing
from seasonkit.core.screens.html import Html
from seasonkit.core.screens.screen import Screen
from seasonkit.harvest.display import rules_picture
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.harvest.screens.explorer.screen import ExplorerScreen
from seasonkit.harvest.screens.screen import HarvestScreen
from seasonkit.produce.months import MONTHS, month_name, season_of
from seasonkit.produce.screens.month_picker import MonthScreen
from seasonkit.tally.screens.screen import TallyScreen

_WIDTH = 540


def board_picture(screen: Screen) -> Html:
    """Empty for a screen that is no board, such as Hand in."""
    match screen:
        case HarvestScreen():
            return rules_picture(screen.game.rules)
        case ExplorerScreen():
            return rules_picture(screen.first_shown)
        case CardScreen():
            return _cards().img(screen.spoken_name())
        case MonthScreen():
            return _months(screen.calendar.hemisphere).img(screen.spoken_name())
        case TallyScreen():
            return _empty_tally().img(screen.spoken_name())
    return Html("")


def _cards() -> Drawing:
    drawing = Drawing(_WIDTH)
    for at in range(5):
        drawing.art("card-back", 120 + 56 * at, 0, 76)
    for at, name in enumerate(("spring", "carrot", "apple", "winter", "pea")):
        x = 45 + 92 * at
        drawing.box(x, 92, 82, 104, CARD, LINE)
        drawing.art(name, x + 7, 110, 68)
    return drawing


def _months(hemisphere: str) -> Drawing:
    drawing = Drawing(_WIDTH)
    for month in MONTHS:
        line, place = divmod(month - 1, 6)
        x, y = 91 * place, 82 * line
        drawing.box(x, y, 85, 76, CARD, LINE)
        drawing.art(season_of(month, hemisphere), x + 19, y + 5, 46)
        drawing.text(month_name(month), x + 42, y + 68, anchor="middle")
    return drawing


def _empty_tally() -> Drawing:
    drawing = Drawing(_WIDTH)
    for at, way in enumerate(("alone", "own_first", "together")):
        drawing.text(strategy_name(way), 0, 44 * at + 23, 15, bold=True)
        drawing.box(190, 44 * at, _WIDTH - 190, 36, CARD, LINE)
        drawing.text("?", 204, 44 * at + 24, 18)
    return drawing
