"""Reading aloud, by a voice on the device. `aloud.js` does the speaking.

Only what is marked is ever read, so a secret is safe by default. `data_aloud=OWN_WORDS` marks an
element, `data_aloud="A sentence."` stands in for its words, and `data_aloud=""` leaves out a part
of something marked. How to play (`.sk-steps`) needs no mark. A tap on `toolbar.aloud_tool` reads
every mark, and "every turn" reads the new ones.
"""

from seasonkit.core.screens.html import Html, tag

OWN_WORDS = "*"


def to_read(sentences: str, turn: object = None) -> Html:
    """Words that are read but not shown. They are new again whenever `turn` changes."""
    return tag("span", hidden=True, data_aloud=sentences, data_key=turn)
