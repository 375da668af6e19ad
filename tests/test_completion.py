"""What Tab and `?` show a student, in a real kernel."""

import importlib
import re

import pytest
from jupyter_client.manager import start_new_kernel

import seasonkit as sk

MODULES = {"sk": "seasonkit"} | {
    name: f"seasonkit.{name}" for name in ("harvest", "cards", "charts", "lessons")
}


@pytest.fixture(scope="module")
def kernel():
    manager, client = start_new_kernel()
    run(client, "import seasonkit as sk; from seasonkit import cards, charts, harvest, lessons")
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def run(kernel, code):
    reply = kernel.execute(code, reply=True, timeout=120)["content"]
    assert reply["status"] == "ok", reply
    return "".join(page["data"]["text/plain"] for page in reply["payload"])


def test_tab_offers_the_public_names_and_no_others(kernel):
    for used in ("", "sk.play_harvest, harvest.simulate, cards.simulate, lessons.check"):
        run(kernel, used)
        for name, module in MODULES.items():
            offered = kernel.complete(f"{name}.", reply=True, timeout=120)["content"]["matches"]
            public = importlib.import_module(module).__all__
            assert {match.rpartition(".")[2] for match in offered} == set(public), name


def test_a_question_mark_shows_the_help(kernel):
    assert sk.__doc__.splitlines()[-1] in run(kernel, "sk?")
    assert sk.harvest.simulate.__doc__.splitlines()[0] in run(kernel, "harvest.simulate?")


def test_the_tour_fits_a_screen_and_names_only_what_there_is():
    lines = sk.__doc__.splitlines()
    assert len(lines) <= 30 and max(map(len, lines)) <= 88
    named = re.findall(r"\b(sk|harvest|cards|charts|lessons)\.(\w+)", sk.__doc__)
    assert len(named) > 10
    assert [n for m, n in named if n not in importlib.import_module(MODULES[m]).__all__] == []
