"""Messages about what has happened to a store's file. The store keeps each until it is heard."""

import json
from collections.abc import Mapping
from pathlib import Path

from seasonkit.core.i18n import N_, _

PREFIX = "report/"
SENTENCES = {
    "rescued": N_("The file {file} was damaged. All of the work in it was rescued."),
    "patched": N_(
        "The file {file} was damaged. What could not be read came from a backup, so check the "
        "latest work."
    ),
    "restored": N_(
        "The file {file} was missing, empty or unreadable. It came back from a backup, so check "
        "the latest work."
    ),
    "partly": N_(
        "The file {file} was damaged. What could be read was rescued, but some work may be lost."
    ),
    "lost": N_(
        "The file {file} was empty or unreadable, and had no backup. If you have a copy, stop "
        "Seasonkit and put it in that file’s place."
    ),
    "mended": N_(
        "Some of the work in {file} could not be read. It came from a backup where there was one, "
        "so check the students and their latest work."
    ),
    "renamed": N_(
        "The file {file} had been renamed “{name}”, perhaps by a sync service. It has its own "
        "name again."
    ),
    "copy": N_(
        "This class was in “{name}”, a second copy that a sync service may have made. Compare the "
        "two in Classes, and delete the one that you do not need."
    ),
}


def in_words(notes: Mapping[str, str], path: Path) -> list[str]:
    return [
        _(sentence).format(file=path, **json.loads(notes[PREFIX + kind]))
        for kind, sentence in SENTENCES.items()
        if PREFIX + kind in notes
    ]
