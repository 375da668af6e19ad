"""The teacher's card for letting devices in, and what to try when they cannot connect."""

from seasonkit.classroom.room import Room
from seasonkit.classroom.screens.invitation import invitation
from seasonkit.classroom.screens.network import Network
from seasonkit.classroom.screens.teacher.page import card, row
from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Html, action, button, tag


def way_in(room: Room, network: Network, *, helping: bool) -> Html:
    if not network.is_open:
        return card(
            _("Joining"),
            tag("p", _("For now, only this computer can reach the class.")),
            network.problem and tag("p.problem", network.problem, role="alert"),
            button(action("let_in", ""), _("Let devices in"), look="sk-button.sk-go"),
            tag("p.sk-small", _("If your computer asks about its firewall, choose Allow.")),
            tag("a", _("Try it as a student"), href=room.notices.code, target="_blank"),
        )
    locked = room.notices.locked
    return card(
        _("Joining"),
        invitation(network.address, room.notices.code),
        locked and tag("p.problem", _("The door is locked: nobody new can join.")),
        button(action("lock", int(not locked)), _("Unlock") if locked else _("Lock the door")),
        button(action("help"), _("Nobody can connect?"), aria_expanded=str(helping).lower()),
        not network.is_fixed and button(action("shut_out"), _("Shut devices out"), data_guard=True),
    )


def what_to_try(network: Network) -> Html:
    seen = (
        _("At least one other device has reached this computer, so look at the one that fails.")
        if network.reached
        else _("No other device has reached this computer yet.")
    )
    steps = (
        _("Put every device on the same Wi-Fi as this computer, and not the guest one."),
        _("Type the whole address in the address bar, not in a search box."),
        _("Allow Python through this computer’s firewall, and turn off any VPN."),
        _(
            "Some school networks keep devices apart. Use a hotspot or a spare router, which "
            "needs no internet, or ask your IT staff for the proxy recipe in the manual."
        ),
        _("For today, play on the projector or on paper, and tap the results into the tally."),
    )
    others = [
        button(action("let_in", ip), f"{ip} ({name})")
        for ip, name in network.choices().items()
        if not network.is_fixed and f"//{ip}:" not in network.address
    ]
    return card(
        _("Nobody can connect?"),
        tag("p", tag("b", seen)),
        tag("ol", (tag("li", step) for step in steps)),
        others and (tag("p", _("This computer has other addresses. Try one:")), row(others)),
    )


def first_steps(network: Network) -> Html:
    steps = (
        _("Tap Let devices in."),
        _("Tap Open the projector, and move that window to the big screen."),
        _("Students scan the code and tap Join. Each gets an animal, and can play at once."),
    )
    return tag("ol", (tag("li", step) for step in steps[network.is_open :]))
