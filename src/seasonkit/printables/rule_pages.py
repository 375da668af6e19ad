"""Each game's rules on one page."""

from seasonkit.i18n import _
from seasonkit.paper.document import Document
from seasonkit.printables.prose import Section, on_one_page, write_sections

SIZES = (14, 13, 12, 11, 10)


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
    return _page(paper, _("Harvest game: how to play"), note, "tomato", sections, credit)


def card_rules(paper: str) -> Document:
    sections = [
        Section(
            _("Pairs"),
            _(
                "Lay the most right pairs to win. A pair is a season card with a produce card "
                "(fruit or vegetable), or two produce cards. It is **right** if both cards share "
                "at least one month on the hidden list. Two seasons are not a pair."
            ),
        ),
        Section(
            _("Set up"),
            _(
                "Shuffle, and deal five secret cards each. The rest are the deck. Give the hidden "
                "list to someone who is not playing, or keep it face down. The youngest starts."
            ),
        ),
        Section(
            _("Your turn"),
            _(
                "1. **Call out** one pair, if you wish (see below).\n"
                "2. **Ask** one player for a season, a fruit or a vegetable. If they have that "
                "type, they choose one and give it to you. If not, draw a card from the deck.\n"
                "3. **Lay** one pair face up, if you wish. Nobody checks it yet.\n\n"
                "After three full rounds with no draw, the next player draws before their turn."
            ),
            "card-back",
        ),
        Section(
            _("Calling out"),
            _(
                "Think that another player's pair is wrong? Say which of its cards stays, and lay "
                "one of yours to make a new pair with it. Look up those three cards only: cover "
                "the rest of the list.\n"
                "- **Their pair is right:** your card goes to their hand, even if your pair is "
                "right too. Your turn ends.\n"
                "- **Theirs is wrong, yours is right:** the new pair moves to your side, and the "
                "card that you replaced goes to your hand. Your turn goes on.\n"
                "- **Both are wrong:** their pair goes back to their hand, and your card to "
                "yours. Your turn ends.\n\n"
                "Turn a pair sideways once it is shown to be right. It cannot be called out again."
            ),
            "fox",
        ),
        Section(
            _("The end"),
            _(
                "Whoever draws the last card finishes their turn. Then check every pair on the "
                "list. The most right pairs wins, and a tie is shared. Wrong pairs cost nothing."
            ),
        ),
        Section(
            _("House rules"),
            _(
                "- **Market month:** turn up a month card at the start of each turn. Two produce "
                "cards must both be in season in that month. Put its tag on the pair: that month "
                "counts for call-outs too. Pairs with a season card are judged as usual.\n"
                "- **Fresh from the field:** if the list has more than one kind of mark, only ● "
                "counts. Before you deal, have the list's keeper take out any card that has no "
                "● at all."
            ),
        ),
    ]
    note = _("For 2 to 6 players or teams")
    credit = _(
        "After the student-designed game What's in Season? Ontario edition. "
        "Seasonkit is not affiliated with its makers."
    )
    return _page(paper, _("Season cards: how to play"), note, "seasons", sections, credit)


def _page(
    paper: str, title: str, note: str, picture: str, sections: list[Section], credit: str
) -> Document:
    def draw(size: float) -> Document:
        document = Document(paper, title, credit)
        document.start_page(picture, note)
        write_sections(document, sections, size)
        return document

    return on_one_page(draw, SIZES)
