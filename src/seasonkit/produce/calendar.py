"""A region's produce calendar: which fruits and vegetables are in season in which months."""

from dataclasses import dataclass

from seasonkit.core.i18n import N_, _, language, pgettext
from seasonkit.produce.french import french_for

KINDS = ("fruit", "vegetable", "unknown")
SOURCES = ("field", "storage", "indoors")

OUR_REGION = N_("Our region")
OUR_CALENDAR = N_("our own calendar")
# The second sentence is the attribution that the licence asks for, word for word.
FOODLAND = N_(
    "Foodland Ontario availability guide. "
    "Contains information licensed under the Open Government Licence – Ontario"
)
FOODLAND_CHANGED = N_(
    "Foodland Ontario availability guide, with changes. "
    "Contains information licensed under the Open Government Licence – Ontario"
)
FOODLAND_2021 = N_("Foodland Ontario availability guide (2021)")
FOODLAND_2021_CHANGED = N_("Foodland Ontario availability guide (2021), with changes")
_FROM_FOODLAND = (FOODLAND, FOODLAND_CHANGED, FOODLAND_2021, FOODLAND_2021_CHANGED)


@dataclass(frozen=True)
class Item:
    """A fruit or vegetable, with the months (1 to 12) in which the local crop is for sale.

    `kind` is one of `KINDS`. `field_months` are the outdoor harvest, `indoor_months` are grown
    indoors, and the rest come from storage. If the calendar does not tell, all are field months.
    """

    name: str
    kind: str
    months: frozenset[int]
    field_months: frozenset[int]
    indoor_months: frozenset[int] = frozenset()
    french_name: str = ""

    def label(self) -> str:
        """The name in the current language, if the calendar or the kit knows it."""
        if language() != "fr":
            return self.name
        return self.french_name or french_for(self.name)

    def months_from(self, source: str) -> frozenset[int]:
        """The months in which it comes from one of `SOURCES`."""
        stored = self.months - self.field_months - self.indoor_months
        return {"field": self.field_months, "storage": stored, "indoors": self.indoor_months}[
            source
        ]


@dataclass(frozen=True)
class Calendar:
    """The items of one region, and whom to credit for them.

    `tells_field` says whether outdoor harvest is told from storage and indoor growing. Where nobody
    named the region, the file's title or name stands in and `region_named` is false. `notes` are
    what the reader has to say about how it understood the file.
    """

    items: tuple[Item, ...]
    region: str = OUR_REGION
    source: str = OUR_CALENDAR
    hemisphere: str = "north"
    tells_field: bool = False
    region_named: bool = True
    notes: tuple[str, ...] = ()

    def region_label(self) -> str:
        """The region, for a title. Put it after a colon: French has no one word for "in"."""
        return _(OUR_REGION) if self.region == OUR_REGION else self.region

    def source_label(self) -> str:
        """Whom to credit, in the current language, to follow "Source:"."""
        ours = self.source in (OUR_CALENDAR, *_FROM_FOODLAND)
        return _(self.source) if ours else self.source

    def grown_source_label(self) -> str:
        """The same, wherever field is told from storage and indoors: Foodland does not say that."""
        if self.source not in _FROM_FOODLAND or not self.tells_field:
            return self.source_label()
        caveat = _("{source}; field, storage and indoors are approximate (model-labelled)")
        return caveat.format(source=self.source_label())


def kind_label(kind: str) -> str:
    """A heading for the items of one of `KINDS`."""
    labels = (pgettext("produce", "Fruits"), pgettext("produce", "Vegetables"), _("Other produce"))
    return labels[KINDS.index(kind)]


def grown_label(source: str) -> str:
    """A heading for the items from one of `SOURCES`."""
    return (_("From the field"), _("From storage"), _("Grown indoors"))[SOURCES.index(source)]
