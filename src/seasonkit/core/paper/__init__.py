"""What every printed page shares, drawn with fpdf2."""

from seasonkit.core.i18n import N_

PAPER_NAMES = {"letter": N_("Letter"), "a4": "A4"}
