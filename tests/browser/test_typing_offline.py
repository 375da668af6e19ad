"""Typing that Python has not answered waits in the page, and reaches its own question."""

import json

import pytest
from launching import open_tab, serving
from playwright.sync_api import expect
from test_steps_in_browser import go_on_to, push


class Network:
    """The page's socket, which can swallow what is sent, and then be cut."""

    def __init__(self, page):
        self.is_up, self.delivered, self.sockets = True, [], []
        page.route_web_socket("**/socket*", self._connect)

    def _connect(self, socket):
        def carry(message):
            if self.is_up:
                self.delivered.append(message)
                server.send(message)

        if not self.is_up:
            return socket.close()
        server = socket.connect_to_server()
        socket.on_message(carry)
        self.sockets.append(socket)

    def typed(self):
        messages = [json.loads(text) for text in self.delivered if "answer_type" in text]
        return [message["do"] for message in messages]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("typing"), "play") as running:
        yield running


@pytest.fixture
def typed_36(new_page, server):
    """The 3 arrives. The 6 is on its way when the network goes."""
    page = new_page()
    network = Network(page)
    page.goto(server.url)
    room = open_tab(page, "Lessons")
    push(room, "What’s in season?")
    go_on_to(room, "in July")
    room.get_by_role("textbox").press_sequentially("3")
    page.keyboard.press("Enter")
    expect(room.get_by_text("Not yet.", exact=True)).to_be_visible()
    network.is_up = False
    page.keyboard.type("6")
    expect(room.get_by_text("Not yet.", exact=True)).to_be_hidden()
    network.sockets[-1].close()
    expect(page.get_by_text("Offline.")).to_be_visible()
    return page, room, network


@pytest.mark.parametrize("reloads", [False, True])
def test_a_key_that_was_on_its_way_is_sent_again(typed_36, server, reloads):
    page, room, network = typed_36
    if reloads:
        page.reload()
    network.is_up = True
    expect(room.get_by_role("textbox")).to_have_attribute("value", "36")  # as Python draws it
    expect(room.get_by_role("textbox")).to_have_value("36")
    assert page.evaluate("sessionStorage.length") == 0


def test_it_names_its_own_question_when_the_page_has_been_turned(typed_36, server):
    page, room, network = typed_36
    [[*asked, _three]] = network.typed()
    other = page.context.new_page()
    other.goto(server.url)
    go_on_to(other.locator(".sk[data-serial]"), "How many more")
    network.is_up = True
    expect(room).to_contain_text("How many more")
    page.wait_for_function("!sessionStorage.length")
    assert network.typed()[-1] == [*asked, {"answer": "36"}]
    expect(room.get_by_role("textbox")).to_have_value("")
