"""Kept work as a line in a list."""

from datetime import datetime
from typing import NamedTuple

from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, Html, picture, tag
from seasonkit.core.types import Json


class Kept(NamedTuple):
    owner: str
    about: Json  # as a host's keeper has it

    @property
    def summary(self) -> str:
        said = [self.about.get("summary", ""), *self.about.get("shared", {}).values()]
        return " ".join(filter(None, said)) or _("Something that was just begun.")

    def row(self, control: Child, *facts: str) -> Html:
        tapped = self.about.get("tapped")
        when = tapped and f"{datetime.fromtimestamp(tapped).astimezone():%Y-%m-%d %H:%M}"
        small = tag("p.sk-small", " · ".join(filter(None, (*facts, when))))
        words = tag("div", tag("p", self.summary), small)
        art = picture(self.about.get("picture", "basket"))
        return tag("li", art, words, control, data_key=self.owner)
