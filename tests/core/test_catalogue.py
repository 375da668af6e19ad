"""The French catalogue has every message that the code uses, and no other."""

import re
from collections import Counter
from pathlib import Path

import polib
import pytest
from babel.messages.extract import extract_from_dir

from seasonkit.core import i18n

PACKAGE = Path(i18n.__file__).parents[2]
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def used():
    found = extract_from_dir(PACKAGE, [("**.py", "python")], keywords=KEYWORDS)
    return {
        (context, *((text, "") if isinstance(text, str) else text))
        for _, _, text, _, context in found
    }


def entries():
    paths = (PACKAGE / "core" / "i18n" / "fr").glob("*.po")
    return [entry for path in paths for entry in polib.pofile(str(path), encoding="utf-8")]


def translated():
    return {(e.msgctxt, e.msgid, e.msgid_plural) for e in entries() if e.translated()}


def test_no_message_is_missing():
    assert used() - translated() == set()


def test_no_message_is_unused():
    assert {(e.msgctxt, e.msgid, e.msgid_plural) for e in entries()} - used() == set()


def test_no_message_is_translated_twice():
    counts = Counter((entry.msgctxt, entry.msgid) for entry in entries())
    assert [message for message, count in counts.items() if count > 1] == []


def test_translations_ask_only_for_fields_that_english_has():
    def fields(*texts):
        return set(re.findall(r"{(\w+)", " ".join(texts)))

    for entry in entries():
        french = fields(entry.msgstr, *entry.msgstr_plural.values())
        assert french <= fields(entry.msgid, entry.msgid_plural), entry.msgid


def test_french_numbers():
    assert (i18n.number(12345.67, 1), i18n.percent(0.744, 1)) == ("12,345.7", "74.4%")
    with i18n.speaking("fr-CA"):
        assert i18n.number(12345.67, 1) == "12\xa0345,7"
        assert i18n.percent(0.744, 1) == "74,4\xa0%"


def test_an_unknown_language_is_refused_and_changes_nothing():
    with pytest.raises(ValueError, match=r"Klingon.*\"fr\""):
        i18n.set_language("Klingon")
    assert i18n.language() == "en"
