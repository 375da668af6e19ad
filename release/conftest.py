import os
from pathlib import Path

import pytest
from browser.conftest import chromium, new_page  # noqa: F401
from installing import ROOT, UV, Environment, run


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built from the source archive, so that what is missing from either shows."""
    folder = tmp_path_factory.mktemp("dist")
    run(*UV, "build", "--out-dir", folder, ROOT)
    [built] = folder.glob("*.whl")
    return built


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    """Built by the installed wheel. SEASONKIT_BUILT_SITE names one to check instead."""
    if built := os.environ.get("SEASONKIT_BUILT_SITE"):
        return Path(built)
    place = Environment(tmp_path_factory.mktemp("site") / "web master", "3.12")
    place.install(str(request.getfixturevalue("wheel")))
    folder = place.folder / "our site"
    place.run(place.program("seasonkit"), "site", folder)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(f"({size / 1e6:.0f} MB)", end=" ")
    return folder
