import pytest
from marking_examples import install


@pytest.fixture(autouse=True)
def with_the_lesson(tmp_path, monkeypatch):
    for name, value in install(tmp_path / "own lessons").items():
        monkeypatch.setenv(name, value)
