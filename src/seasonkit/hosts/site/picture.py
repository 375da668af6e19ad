"""The board as it opens, for the front page to show before Python has started."""

from collections.abc import Callable
from typing import Any

from seasonkit.core.i18n import speaking
from seasonkit.core.screens.html import Html
from seasonkit.harvest.screens.screen import HarvestScreen


class _Nobody:
    """A host for a screen that is drawn once and never tapped."""

    has_earlier = is_failing = False

    def say(self, sentence: str) -> None: ...

    def warn(self, message: str) -> None: ...

    def download(self, filename: str, data: bytes) -> None: ...

    def work(self, job: Callable[[], Any], then: object, failed: object = None) -> None: ...


def board_picture(language: str) -> Html:
    with speaking(language):
        return HarvestScreen(_Nobody(), seed=0).stage()
