"""The upload: nothing changes until the teacher has seen the reading and said so."""

import json
import pickle

import pytest
from screens import Page, fill, notice, press

import seasonkit as sk
from seasonkit.cards.deck import build_deck
from seasonkit.produce.ontario import ontario
from seasonkit.produce.screens.upload import UploadScreen
from seasonkit.produce.sources import as_calendar, from_bytes

OTAGO = ("otago.csv", b"name,months\nFeijoas,Mar-Jun\n<b>Zorp</b>,Dec-Feb\n")
ODD = ("odd.csv", b"name,Jan,Feb,Mar\nKale,I,I,\nLeeks,,S,I\n")
BAD = ("bad.csv", b"name,months\nKale,13\nPeas,0\n")


def choose(upload, file):
    press(upload, "Choose a calendar file", [file])


def months(calendar):
    return {item.name: sorted(item.months) for item in calendar.items}


def download(upload, name):
    files = []
    upload.send = lambda message, buffers: files.extend(buffers)
    press(upload, name)
    return from_bytes(files[0], "calendar.xlsx")


def reloaded(upload):
    parts, again = json.loads(json.dumps(upload.session.screen.dump())), sk.upload_calendar()
    again.session.update(lambda: again.session.screen.restore(parts))
    return again


def test_a_reading_is_shown_corrected_and_only_then_used():
    loaded = []
    upload = sk.upload_calendar(loaded.append)
    choose(upload, OTAGO)
    assert "<b>" not in upload.view["html"] and "until it has a kind" in Page(upload).text
    fill(upload, region="Otago", hemisphere="south")
    for tap in (
        "Feijoas: March",
        "Feijoas: July",
        "<b>Zorp</b>: which kind?",
        "<b>Zorp</b>: fruit",
    ):
        press(upload, tap)
    assert "has a kind" not in Page(upload).text
    clean = download(upload, "Download the clean sheet")
    assert (loaded, upload.calendar) == ([], ontario())

    press(upload, "Use this calendar")
    for calendar in (clean, upload.calendar, as_calendar(upload.produce), as_calendar(*loaded)):
        assert months(calendar) == {"Feijoas": [4, 5, 6, 7], "<b>Zorp</b>": [1, 2, 12]}
        assert [item.kind for item in calendar.items] == ["fruit", "vegetable"]
        assert (calendar.region, calendar.hemisphere) == ("Otago", "south")
    assert "In use: Otago, 2 items" in Page(upload).text and "more items" in Page(upload).text


@pytest.mark.parametrize("ending", ["Use this calendar", "Cancel"])
def test_what_was_said_of_one_file_is_not_said_of_the_next(ending):
    upload = sk.upload_calendar()
    choose(upload, OTAGO)
    fill(upload, region="Otago", hemisphere="south")
    press(upload, "Feijoas: March")
    press(upload, ending)
    choose(upload, ("b.csv", b"Region: Yukon\nname,months\nFeijoas,Mar\n"))
    assert Page(upload).fields == {"region": "Yukon", "hemisphere": "north", "new": ""}
    press(upload, "Use this calendar")
    assert (upload.calendar.region, upload.calendar.hemisphere) == ("Yukon", "north")
    assert months(upload.calendar) == {"Feijoas": [3]}


def test_one_question_is_asked_at_a_time_and_an_answer_can_be_changed():
    upload = sk.upload_calendar()
    choose(upload, ODD)
    assert 'Does "I" mean in season?' in Page(upload).text
    assert 'Does "S"' not in Page(upload).text and "Use this calendar" not in Page(upload).buttons
    for tap in ("No, not in season", "Change my answers", "Yes, in season", "Yes, from storage"):
        press(upload, tap)
    press(upload, "Leeks: March (From the field)")
    press(upload, "Leeks: March (From storage)")
    press(upload, "Use this calendar")
    kale, leeks = upload.calendar.items
    assert kale.field_months == {1, 2}
    assert (leeks.months_from("storage"), leeks.indoor_months) == ({2}, {3})


def test_pasted_seasons_follow_the_hemisphere_and_a_line_can_be_left_out():
    upload = sk.upload_calendar()
    upload.tap("read_pasted")
    assert "Paste or type" in notice(upload)
    fill(upload, pasted="Summer: cherries, plums\nWinter: leeks")
    upload.tap("read_pasted")
    for tap in ("December to February", "Leave out plums", "Leave out leeks", "Put back leeks"):
        press(upload, tap)
    press(upload, "Use this calendar")
    assert months(upload.calendar) == {"cherries": [1, 2, 12], "leeks": [6, 7, 8]}
    assert upload.calendar.hemisphere == "south" and "cherries, plums" not in Page(upload).text


def test_a_calendar_with_no_months_left_is_not_used():
    upload = sk.upload_calendar()
    choose(upload, ("a.csv", b"Kale: May"))
    press(upload, "Kale: May")
    press(upload, "Use this calendar")
    assert "No food has any months" in notice(upload) and upload.calendar == ontario()


def test_a_refusal_stands_by_its_cause_changes_nothing_and_is_not_kept():
    upload = sk.upload_calendar()
    fill(upload, pasted="Kale and leeks")
    upload.tap("read_pasted")
    text = Page(upload).text
    assert text.index("Kale and leeks") < text.index("No months were found") < text.index("In use")
    choose(upload, BAD)
    text = Page(upload).text
    assert text.index("B2 (Kale)") < text.index("B3 (Peas)") < text.index("Paste a list")
    assert "No months were found" not in text and upload.calendar == ontario()
    assert "origin" not in upload.session.screen.dump()
    sk.set_language("fr")
    assert "cellule B2 (Kale)" in Page(upload).text


def test_a_reload_keeps_the_calendar_in_use_and_the_one_being_checked():
    upload = sk.upload_calendar()
    choose(upload, OTAGO)
    press(upload, "Use this calendar")
    fill(upload, pasted="\nhalf a list")
    choose(upload, ODD)
    press(upload, "Yes, in season")
    upload = reloaded(upload)
    press(upload, "No, not in season")
    press(upload, "Kale: May")
    fill(upload, region="Yukon")
    again = reloaded(upload)
    assert again.calendar.region == "otago" and Page(again).text == Page(upload).text
    press(again, "Use this calendar")
    assert (again.calendar.region, months(again.calendar)) == (
        "Yukon",
        {"Kale": [1, 2, 5], "Leeks": [3]},
    )
    assert "half a list" in Page(again).text
    again = reloaded(again)
    press(again, "Go back to otago")
    assert "Feijoas" in months(again.calendar)


def test_the_kits_calendar_is_credited_with_changes_only_once_it_is_changed():
    upload = sk.upload_calendar()
    press(upload, "See or correct it")
    press(upload, "Use this calendar")
    assert upload.calendar == ontario() and upload.session.screen.summary() == ""
    press(upload, "See or correct it")
    press(upload, "Show more")
    press(upload, "Cherries: January (Not in season)")
    upload = reloaded(upload)
    press(upload, "Use this calendar")
    assert "with changes" in upload.calendar.source
    press(upload, "Go back to the kit’s calendar")
    assert upload.calendar == ontario()


class SlowHost:
    """Like the server: a job is done elsewhere, and later."""

    def __init__(self):
        self.jobs = []

    def work(self, job, then, failed=None):
        self.jobs.append((pickle.dumps(job), then))

    def finish(self, at=0):
        job, then = self.jobs.pop(at)
        then(pickle.loads(job)())


def test_a_slow_first_file_does_not_replace_a_second():
    host = SlowHost()
    screen = UploadScreen(host, build_deck)
    for file in (OTAGO, ("b.csv", b"Kale: May")):
        screen.do_load([file])
        assert "One moment" in screen.stage()
    host.finish(1)
    host.finish()
    assert "Kale" in screen.stage() and "Feijoas" not in screen.stage()
    screen.do_answer("hemisphere", "south")
    assert "Kale" in screen.stage()
    with pytest.raises(ValueError, match="still being read"):
        screen.do_use()


def test_a_food_can_be_added_and_renamed_and_both_survive_a_reload():
    upload = sk.upload_calendar()
    choose(upload, OTAGO)
    for typed, refusal in ((" ", "name first"), ("feijoas", "already in the list")):
        fill(upload, new=typed)
        upload.tap("add")
        assert refusal in notice(upload)
    fill(upload, new="Kale")
    upload.tap("add")
    press(upload, "Kale: May")
    press(upload, "Rename <b>Zorp</b>")
    fill(upload, name="Kale")
    upload.tap("keep_name")
    assert "already in the list" in notice(upload)
    fill(upload, name=" Cherries ")
    upload.tap("keep_name")
    upload = reloaded(upload)
    press(upload, "Cherries: March")
    press(upload, "Rename Feijoas")
    fill(upload, name="Guavas")
    press(upload, "Use this calendar")
    assert months(upload.calendar) == {
        "Kale": [5],
        "Guavas": [3, 4, 5, 6],
        "Cherries": [1, 2, 3, 12],
    }
    assert [item.kind for item in upload.calendar.items] == ["vegetable", "fruit", "fruit"]


def test_a_draft_kept_before_foods_could_be_added_still_opens():
    upload = sk.upload_calendar()
    choose(upload, OTAGO)
    parts = json.loads(json.dumps(upload.session.screen.dump()))
    del parts["draft"]["names"], parts["draft"]["added"]
    again = sk.upload_calendar()
    again.session.update(lambda: again.session.screen.restore(parts))
    assert Page(again).text == Page(upload).text
