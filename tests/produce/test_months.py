import itertools

import numpy as np
import pytest

from seasonkit import ProduceError
from seasonkit.core import i18n
from seasonkit.produce.months import MONTHS, parse_month, season_months, season_name, span_text
from seasonkit.produce.reader.spans import read_months


@pytest.mark.parametrize("july", [7, "7", "07", np.int64(7), "July", " JUL ", "juillet", "juill."])
def test_a_month_is_read_however_it_is_given(july):
    assert parse_month(july) == 7


@pytest.mark.parametrize("wrong", [0, 13, 7.5, True, None, "", "Jux", "jui", "ma", [7]])
def test_anything_else_is_refused_with_the_fix(wrong):
    with pytest.raises(ProduceError, match=r"is not a month.*1 \(January\)"):
        parse_month(wrong)


def test_seasons_in_both_hemispheres():
    assert season_months("winter") == season_months("summer", "Southern") == {12, 1, 2}
    assert season_months("spring") == season_months("fall", "sud") == {3, 4, 5}
    with pytest.raises(ProduceError, match="hemisphere"):
        season_months("fall", "west")


def test_spans_are_short_and_translated():
    assert span_text({5, 6, 9}) == "May–Jun, Sep"
    assert span_text({11, 12, 1}) == "Nov–Jan"
    with i18n.speaking("fr"):
        assert (span_text({7, 8}), season_name("summer")) == ("juill.–août", "été")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_set_of_months_reads_back_from_its_span_text(language):
    with i18n.speaking(language):
        for chosen in itertools.product([False, True], repeat=12):
            months = set(itertools.compress(MONTHS, chosen))
            assert read_months(span_text(months)) == months


WRITTEN = {
    (7, 8, 9, 10): [
        *("July through October", "JUL–OCT", "jul - oct.", "7-10", "07 to 10", "Jul..Oct"),
        *("from July until October", "between July and October", "mid-July to early October"),
        *("de juillet à octobre", "mi-juillet à la fin d’octobre", "entre juillet et octobre"),
        *("July 15 - October 10", "du 15 juillet au 1er octobre", "Jul/Aug/Sept/Oct", "Jul → Oct"),
        *("Jul Aug Sep Oct", "July, August, September, and October", "Jul-Aug-Sep-Oct", "7;8;9;10"),
        *("[7, 8, 9, 10]", "Jul-Oct*", "early to mid July - Oct", "July/Aug - Oct"),
    ],
    (8, 9, 10, 11, 12, 1, 2, 3): ["Aug–Mar", "8-3", "d'aout a mars", "all year except Apr-Jul"],
    (5, 6, 9): ["May-Jun, Sep", "5-6,9", "mai à juin et septembre", "May & June; Sept."],
    (10,): [
        "October 15",
        "Oct 8-26",
        "du 8 au 26 octobre",
        "Halloween",
        "10",
        "10.0",
        "late October",
        "Oct-Oct",
        "October only",
    ],
    MONTHS: ["year-round", "Year Round", "All year", "toute l’année", "à l'année", "Jan-Dec"],
    (): ["", "-", "none", "n/a"],
}


@pytest.mark.parametrize(("text", "months"), [(t, m) for m in WRITTEN for t in WRITTEN[m]])
def test_months_in_words(text, months):
    assert read_months(text) == set(months)


UNREADABLE = {
    "is a date": [
        "10-Jul",
        "Jul-10",
        "2026-07-10",
        "7/10/2026",
        "7/10",
        "46213",
        "10-juil.",
    ],
    "from 0": ["0", "0,1,2", "0-3"],
    "names a season": ["summer", "spring to fall", "été"],
    "not a month": ["13", "Jul-Okt", "jui", "June?", "not July", "Marchh", "varies", "<b>"],
    "not clear": ["Jul-", "-Oct", "from July", "5.6", "May-Jun-Sep", "Jul-Oct (Aug)", "Jul 4, 8-9"],
}


@pytest.mark.parametrize(("text", "why"), [(t, w) for w in UNREADABLE for t in UNREADABLE[w]])
def test_nothing_is_guessed(text, why):
    with pytest.raises(ProduceError, match=why) as caught:
        read_months(text)
    assert text in str(caught.value)
