"""An answer is a record that is only added to, and that merges with nothing lost."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marking_examples import QUESTIONS, answer

from seasonkit.core import i18n
from seasonkit.lessons.lesson import all_lessons
from seasonkit.questions.answer import Answer
from seasonkit.questions.verdicts import judged

WHY, CHANCE = QUESTIONS["why"], QUESTIONS["chance"]


def typed(record, text, by, question=WHY):
    return record.with_entry({"answer": text}, question, by=by)


def texts(record):
    return [attempt.entry.get("answer") for attempt in record.attempts]


def stored(record):
    return Answer.load(json.loads(json.dumps(record.dump())))


def test_every_try_is_kept_with_its_question_and_key():
    record = Answer()
    for n in range(100):
        record = typed(record, str(n), "owl", CHANCE).sent()
    assert stored(record) == record and texts(record) == [*map(str, range(100))]
    assert record.tried == 100 and stored(record).attempts[50].question.key == CHANCE.key


def test_a_writer_goes_on_with_her_own_draft_and_nobody_elses():
    owls = typed(typed(Answer(), "No", "owl"), "No waste.", "owl")
    assert texts(typed(owls, "x", "fox")) == ["No waste.", "x"]
    assert texts(typed(Answer(), "x", "fox").merged(owls)) == ["No waste.", "x"]
    assert Answer().merged(owls) == owls


def test_a_later_copy_wins_in_either_order_with_no_clock():
    draft = typed(Answer(), "Um", "owl")
    final = typed(draft, "No waste.", "owl")
    assert draft.merged(final) == final == final.merged(draft)


@given(st.lists(st.tuples(st.sampled_from("tsm"), st.integers(0, 2), st.integers(0, 2))))
def test_merging_loses_no_try_and_no_writers_last_words(steps):
    copies, sent, last = [Answer()] * 3, set(), {}
    for count, (step, one, other) in enumerate(steps):
        if step == "t":
            copies[one] = typed(copies[one], str(count), f"writer {one}")
            last[one] = str(count)
        elif step == "s":
            copies[one] = copies[one].sent()
            sent |= {entry["answer"] for entry in copies[one].tries}
        else:
            both = stored(copies[one].merged(copies[other]))
            assert both.holds(copies[one]) and both.merged(copies[other]) == both
            copies[one] = both
    whole = copies[0].merged(copies[1]).merged(copies[2])
    assert sorted(entry["answer"] for entry in whole.tries) == sorted(sent)
    assert set(last.values()) <= set(texts(whole))


def test_version_1_keeps_its_count_of_the_tries_that_it_dropped():
    def old(*tries, tried):
        entries = [{"answer": text} for text in tries]
        return Answer.load({"entry": entries[-1], "tries": entries, "tried": tried})

    assert (stored(old("a", "y", "z", tried=40)).tried, old("a", tried=1).tried) == (40, 1)
    assert texts(old("a", "b", tried=2).merged(old("a", "b", "a", tried=3))) == ["a", "b", "a"]


def test_a_total_stays_right_beside_the_rolls_that_it_was_worked_out_from():
    total, pairs = QUESTIONS["total"], {"rolls": answer({"carrot": "13", "winter": "8"})}
    attempt = stored(Answer().with_entry({"answer": "21"}, total, pairs)).latest
    for hers in ({}, {"rolls": answer({"carrot": "2"})}):
        assert judged(attempt, total, hers).verdict == "right"


@pytest.mark.parametrize("name", all_lessons())
def test_a_change_of_language_is_not_a_new_question(name):
    english = [question.edition for question in all_lessons()[name].questions]
    with i18n.speaking("fr"):
        assert [question.edition for question in all_lessons()[name].questions] == english


def test_only_a_change_in_what_is_asked_is_a_new_question():
    same = replace(CHANCE, id="new", key=None, prompt="What is the  chance of **winter**?")
    assert same.edition == CHANCE.edition != replace(CHANCE, prompt="Of a basket?").edition
