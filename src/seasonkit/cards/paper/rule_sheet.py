"""The card game's rules on one page."""

from seasonkit.core.i18n import _
from seasonkit.core.paper.document import Document
from seasonkit.core.paper.prose import Section
from seasonkit.core.paper.rule_page import rule_page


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
    return rule_page(paper, _("Season cards: how to play"), note, "seasons", sections, credit)
