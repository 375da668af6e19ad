"""A lesson, one step a screen. Keys and the teacher's notes are never drawn."""

import re
from collections.abc import Callable
from typing import Any

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, language
from seasonkit.core.screens import notices
from seasonkit.core.screens.aloud import OWN_WORDS
from seasonkit.core.screens.html import Child, Html, action, button, picture, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import aloud_tool, icon, page_tools, tool
from seasonkit.core.screens.unread import under, unread
from seasonkit.core.types import Json
from seasonkit.harvest.rules import Rules
from seasonkit.lessons.lesson import Lesson, LessonStep, all_lessons
from seasonkit.lessons.player import games
from seasonkit.questions.answer import Answer
from seasonkit.questions.entries import Entry
from seasonkit.questions.screens.screen import QuestionScreen

_OF_A_GAME = ("game", "design", "earlier")  # the parts that are named for one
_FACTS = re.compile(r"<p><strong>[^<]* · \d+ minutes</strong>.*?</p>", re.DOTALL)


def answers_in(parts: Json) -> dict[str, Answer]:
    """The answers in a lesson's `dump`."""
    kept = (part for part in parts if part.startswith("answer/"))
    return {part.removeprefix("answer/"): Answer.load(parts[part]) for part in kept}


def _outline(lesson: Lesson) -> list[str | None]:
    return [step.question for step in lesson.steps]


class LessonScreen(Screen):
    """`tools` draws more buttons for the bar."""

    look = "sk-lesson"
    own_css = QuestionScreen.css + styles("lessons/player/lesson.css")
    css = "".join(games.CSS) + own_css
    picture = "owl"
    recalls = True  # earlier answers, beside the questions that are about them

    def __init__(
        self, host: Host, lesson: Lesson, tools: Callable[["LessonScreen"], Child] | None = None
    ) -> None:
        super().__init__(host)
        if not lesson.steps:
            raise Refusal(_("This lesson needs a notebook."))
        self.lesson, self.tools = lesson, tools
        self.answers: dict[str, Answer] = {}
        self.games: dict[str, Screen] = {}  # each is made when its step is first reached
        self.step = 0
        self._paced = self._enlarged = False
        self._designs: dict[str, Entry] = {}  # the student's own rules, that a game was made with
        # Games that have made way, oldest first. One that this step cannot open has no screen.
        self._earlier: dict[str, list[tuple[Screen | None, Json]]] = {}
        self._unread: Json = {}
        self._language = language()
        self._asked = questions = {question.id: question for question in lesson.questions}
        earlier = questions if self.recalls else {}
        self._questions = {
            name: QuestionScreen(host, question, earlier, self.answers, alone=False)
            for name, question in questions.items()
        }
        self._arrive(0)

    def pace(self, step: int | None) -> None:
        """Hold the student at a step; or with None, let her go on from where she is."""
        self._paced = step is not None
        if step is not None and step != self.step:
            self._arrive(step)

    def spoken_name(self) -> str:
        return self.lesson.title

    def summary(self) -> str:
        if not (self.step or self.answers or any(game.summary() for game in self.games.values())):
            return ""
        where = _("{lesson}: step {step} of {count}.")
        return where.format(lesson=self.lesson.title, step=self.step + 1, count=self._count)

    def dump(self) -> Json:
        parts: Json = self._unread | {"step": self.step}
        parts |= {f"answer/{name}": answer.dump() for name, answer in self.answers.items()}
        for name, game in self.games.items():
            parts |= {f"game/{name}/{part}": value for part, value in game.dump().items()}
            parts |= {f"design/{name}": self._designs[name]} if self._designs[name] else {}
        for name, held in self._earlier.items():
            parts |= {f"earlier/{name}": [own for _game, own in held]} if held else {}
        return parts

    def restore(self, parts: Json) -> None:
        blocks = {b["name"]: b for step in self.lesson.steps for b in step.blocks if "game" in b}
        here = [f"{kind}/{name}/" for name in blocks for kind in _OF_A_GAME]
        self._unread = {  # with the games that the lesson no longer has
            part: value
            for part, value in parts.items()
            if part.split("/")[0] in (*_OF_A_GAME, "unread") and not f"{part}/".startswith((*here,))
        }
        self.answers.clear()
        for part in (part for part in parts if part.startswith("answer/")):
            self._unread |= unread(self.host, self._restore_answer, "answers", {part: parts[part]})
        self.games.clear()
        for name, block in blocks.items():
            earlier = parts.get(f"earlier/{name}", [])
            self._earlier[name] = [(self._opened(block, own), own) for own in earlier]
            if not (own := under(f"game/{name}/", parts)):
                continue
            if game := self._opened(block, own):
                self.games[name], self._designs[name] = game, parts.get(f"design/{name}", {})
            else:
                self._earlier[name].append((None, own))
                self.host.warn(notices.unreadable())
        self._arrive(parts.get("step", 0))

    def _restore_answer(self, part: Json) -> None:
        for name, answer in answers_in(part).items():
            # Version 1 noted no question. This does, so that a later edit cannot claim the answer.
            self.answers[name] = (
                answer.asked_as(self._asked[name]) if name in self._asked else answer
            )

    def _opened(self, block: Json, parts: Json) -> Screen | None:
        """None if the parts are damaged, or are another kind of game's."""
        game = games.make_game(self.host, block, self._design(block)[0])
        try:
            game.restore(parts)
        except Exception:
            return None
        return game

    def cover(self) -> None:
        for game in self.games.values():
            game.cover()

    def next_by_itself(self) -> tuple[int, str] | None:
        game = self._game_in_sight()
        return game.next_by_itself() if game else None

    def action_for(self, name: str) -> Callable[..., Any] | None:
        inner = self._game_in_sight() or self._questions.get(
            self.lesson.steps[self.step].question or ""
        )
        return super().action_for(name) or (inner.action_for(name) if inner else None)

    def do_lesson_step(self, step: int) -> None:
        if not self._paced:
            self._arrive(step)
            self.host.say(f"{self._place()}. {self.lesson.steps[self.step].title}")

    def do_lesson_picture(self) -> None:
        self._enlarged = not self._enlarged

    def do_lesson_earlier_game(self) -> None:
        """The one in sight goes to the back, so that tapping again goes through them all."""
        if (name := self._name_in_sight()) and (game := self._earlier_game(name)):
            self._earlier[name] = [held for held in self._earlier[name] if held[0] is not game]
            self._make_way(name, at=0)
            self.games[name] = game

    @property
    def _count(self) -> int:
        return len(self.lesson.steps)

    def _arrive(self, step: int) -> None:
        self.cover()
        self._enlarged = False
        self.step = max(0, min(int(step), self._count - 1))
        for block in self.lesson.steps[self.step].blocks:
            if "game" in block:
                self._game(block)  # now, so that its deal is stored before it is shown

    def _design(self, block: Json) -> tuple[Rules | None, Entry]:
        if "rules_of" not in block:
            return None, {}
        asked = self._questions[block["rules_of"]]
        return asked.question.design(asked.answer.entry)

    def _game(self, block: Json) -> None:
        """A game of the student's own design starts again when she has changed the design."""
        name, (rules, design) = block["name"], self._design(block)
        if name not in self.games or design != self._designs[name]:
            self._make_way(name, at=len(self._earlier.get(name, [])))
            self.games[name], self._designs[name] = games.make_game(self.host, block, rules), design

    def _make_way(self, name: str, at: int) -> None:
        if (game := self.games.get(name)) and game.summary():
            game.cover()
            self._earlier.setdefault(name, []).insert(at, (game, game.dump()))

    def _earlier_game(self, name: str) -> Screen | None:
        return next((game for game, _parts in reversed(self._earlier.get(name, [])) if game), None)

    def _name_in_sight(self) -> str:
        blocks = self.lesson.steps[self.step].blocks
        return next((block["name"] for block in blocks if "game" in block), "")

    def _game_in_sight(self) -> Screen | None:
        return self.games.get(self._name_in_sight())

    def _own_tools(self) -> Child:
        """A game's toolbar has the usual ones already."""
        if not self._game_in_sight():
            return aloud_tool(), page_tools()
        earlier = tool(action("lesson_earlier_game"), "earlier", _("My other game"))
        return earlier if self._earlier_game(self._name_in_sight()) else None

    def _place(self) -> str:
        return _("Step {step} of {count}").format(step=self.step + 1, count=self._count)

    def _follow_language(self) -> None:
        """A lesson has the same steps, questions and rows in each language, so answers stay."""
        if self._language != language():
            self._language, found = language(), all_lessons().get(self.lesson.id)
            if found and _outline(found) == _outline(self.lesson):
                self.lesson = found
                for question in found.questions:
                    self._asked[question.id] = self._questions[question.id].question = question

    def draw(self) -> Child:
        self._follow_language()
        step, game = self.lesson.steps[self.step], self._game_in_sight()
        if game:
            return tag("div.sk-step.sk-game-step", game.stage(), data_key=self.step), self._bar()
        asked = self._questions[step.question] if step.question else None
        pictured = next((block for block in step.blocks if "picture" in block), None)
        if pictured and self._enlarged:
            return tag("div.sk-step.sk-enlarged", self._block(pictured)), self._bar()
        shown, has_figure = self._shown(step), pictured or self._recalled(step)
        wide = asked and asked.question.is_wide
        has_table = any("<table" in block.get("text", "") for block in step.blocks)
        cover = not (has_figure or asked or has_table)  # or a non-reader would have only words
        body = tag(
            "div.sk-step",
            cover and picture(self.lesson.picture),
            tag("h2", step.title, data_aloud=OWN_WORDS),
            bool(shown) and tag("div.sk-shown", shown),
            asked.stage() if asked else None,
            classes={"sk-side-by-side": has_figure and asked and not wide, "sk-to-read": not asked},
            data_key=self.step,
            tabindex=0,  # it may scroll
            role="group",
            aria_label=step.title,
        )
        return body, self._bar()

    def _shown(self, step: LessonStep) -> list[Child]:
        """All that comes before its question."""
        fixed = (block for block in step.blocks if "text" in block or "picture" in block)
        return [*map(self._block, fixed), *self._recalled(step)]

    def _recalled(self, step: LessonStep) -> list[Html]:
        played = (self.games.get(block.get("recall", "")) for block in step.blocks)
        results = (game.recalled() for game in played if game)
        return [tag("div.sk-recalled", result) for result in results if result]

    def _bar(self) -> Html:
        def turn(to: int, key: str, *face: Child, look: str) -> Html | None:
            if self._paced:
                return None
            do, there = action("lesson_step", to), 0 <= to < self._count
            return button(do, face, look=look, data_key=key, disabled=not there, data_always=True)

        done = tag("span", style=f"width:{100 * (self.step + 1) / self._count:.0f}%")
        place = _("Your teacher will turn the page.") if self._paced else self._place()
        return tag(
            "nav.sk-lesson-bar",
            turn(
                self.step - 1,
                "back",
                icon("next"),
                tag("span", _("Back")),
                look="sk-button.sk-back",
            ),
            tag("div.sk-place", tag("p", place), tag("div.sk-way-through", done)),
            tag("div.sk-lesson-tools", self._own_tools(), self.tools and self.tools(self)),
            turn(self.step + 1, "next", _("Next"), icon("next"), look="sk-button.sk-go"),
            aria_label=self.lesson.title,
        )

    def _block(self, block: Json) -> Html:
        if "picture" not in block:
            # The grades and materials are for the teacher, so the voice begins with the story.
            text = _FACTS.sub(r'<div class="sk-small" data-aloud="">\g<0></div>', block["text"])
            return tag("div.sk-prose", Html(text), data_aloud=OWN_WORDS)
        return button(
            action("lesson_picture"),
            tag("img.sk-fixed", src=block["picture"], alt=block["alt"]),
            self._enlarged and tag("span.sk-button", icon("close"), _("Close")),
            look="sk-enlarge",
            aria_expanded=str(self._enlarged).lower(),
        )
