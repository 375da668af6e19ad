"""Tell a question that has been edited from one that has only been translated or re-keyed."""

import hashlib
import json
from functools import cache

from seasonkit.core import resources
from seasonkit.core.i18n import LANGUAGES
from seasonkit.core.types import Json


def edition(question: Json) -> str:
    """A short code for what a dumped question asks. It is the same in each language."""
    wording = _wording(question)
    return _in_english().get(wording, wording)


def _wording(question: Json) -> str:
    """Not its name, key or pictures; nor capitals, spacing or bold type."""
    settings = question["settings"]
    words = [question["prompt"], *(row["label"] for row in question["rows"])]
    words += [*settings.get("marks", ()), settings.get("form", question["kind"])]
    plain = [" ".join(text.replace("**", "").casefold().split()) for text in words]
    return hashlib.sha256(ascii(plain).encode()).hexdigest()[:8]


@cache
def _in_english() -> dict[str, str]:
    """For each of the course's translated questions, its original."""
    course, found = resources.folder("notebooks"), dict[str, str]()
    for path in (path for code in LANGUAGES for path in course.glob(f"{code}/steps/*.json")):
        ours, theirs = (
            {one["id"]: _wording(one) for one in json.loads(file.read_bytes())["questions"]}
            for file in (course / "steps" / path.name, path)
        )
        found |= {theirs[name]: ours[name] for name in ours.keys() & theirs}
    return found
