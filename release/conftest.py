import pytest
from browser.conftest import chromium, new_page  # noqa: F401
from installing import ROOT, UV, run


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built from the source archive, so that what is missing from either shows."""
    folder = tmp_path_factory.mktemp("dist")
    run(*UV, "build", "--out-dir", folder, ROOT)
    [built] = folder.glob("*.whl")
    return built
