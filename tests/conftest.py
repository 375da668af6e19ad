import hypothesis
import pytest

from seasonkit import i18n

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    if i18n.language() != "en":
        i18n.set_language("en")
