"""The harvest game's rules on one page."""

from seasonkit.core.i18n import _
from seasonkit.core.paper.document import Document
from seasonkit.core.paper.prose import Section
from seasonkit.core.paper.rule_page import rule_page


def harvest_rules(paper: str) -> Document:
    sections = [
        Section(
            _("Set up"),
            _(
                "You are all on one side: bring in the biggest harvest that you can before Winter "
                "comes.\n\n"
                "Each player or team takes a garden and fills it with three tomatoes, three peas, "
                "three carrots and three corn. Put away spare gardens, or look after more than "
                "one. Lay out the fall scene, with the six Winter pieces beside it."
            ),
            "basket",
        ),
        Section(
            _("Your turn"),
            _(
                "Roll the die, do what it shows, and pass it on.\n"
                "- **A vegetable:** pick one of that kind. If no garden has one left, roll again.\n"
                "- **The star:** pick any one vegetable.\n"
                "- **The snowflake:** put a Winter piece on the scene.\n\n"
                "With an ordinary die: 1 tomato, 2 pea, 3 carrot, 4 corn, 5 star, 6 snowflake."
            ),
            "die-carrot",
        ),
        Section(
            _("Helping"),
            _(
                "1. You may pick from a neighbour's garden instead of your own. The vegetable goes "
                "in their basket. You may pass only if your own garden has nothing that fits.\n"
                "2. The moment a garden is empty, take one Winter piece off the scene, if there is "
                "one. That garden's player keeps taking turns, to help.\n"
                "3. Once a garden of yours is empty, your snowflakes take a Winter piece "
                "**off** instead of putting one on."
            ),
            "hands",
        ),
        Section(
            _("The end"),
            _(
                "Every garden is empty? **You all win!**\n\n"
                "If the sixth Winter piece goes on first, the harvest is over for this year. "
                "Either way, count the vegetables that came in. Could you bring in more next time?"
            ),
            "snowflake",
        ),
        Section(
            _("Planting"),
            _(
                "For a longer game, start with empty gardens and the spring scene. Play the same "
                "way, but **plant** a vegetable in an empty hole instead of picking one. A "
                "snowflake brings a Fall piece, and a full garden counts as finished.\n\n"
                "Stop when all is planted or the sixth Fall piece goes on. Put away what is left. "
                "Then the first player starts the harvest, with no Winter pieces on the scene. "
                "Only an empty garden counts as finished now. Pick all that you planted to win."
            ),
            "spring",
        ),
    ]
    note = _("For 1 to 4 players or teams, ages 4 and up")
    credit = _("After Harvest Time by Family Pastimes. Seasonkit is not affiliated with them.")
    return rule_page(paper, _("Harvest game: how to play"), note, "tomato", sections, credit)
