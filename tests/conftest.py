import pytest

from seasonkit import i18n


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    if i18n.language() != "en":
        i18n.set_language("en")
