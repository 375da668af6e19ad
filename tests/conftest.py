import pytest

from seasonkit import words


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    if words.language() != "en":
        words.set_language("en")
