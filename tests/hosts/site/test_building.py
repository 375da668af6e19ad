"""The parts of `seasonkit site` that fetch nothing."""

import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import lazy_loader
import pytest
from bs4 import BeautifulSoup

from seasonkit.cli import main
from seasonkit.cli.site import publish
from seasonkit.core import resources
from seasonkit.core.errors import CommandError
from seasonkit.core.screens.styles import styles
from seasonkit.hosts.site.builder import runtime
from seasonkit.hosts.site.builder.files import SiteFiles, service_worker
from seasonkit.hosts.site.screens import pages
from seasonkit.lessons.lesson import all_lessons


def test_the_site_is_not_built_over_other_files(tmp_path, capsys):
    (tmp_path / "index.html").write_bytes(b"our school")
    assert main(["site", str(tmp_path)]) == 1
    assert "Choose a new or empty folder" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"our school"]


def test_the_site_says_how_to_do_without_npm(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CommandError, match=r"needs npm.*--pyodide"):
        runtime.core_files(tmp_path, None)


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("0.27.0", "is Pyodide 0.27.0"),
        (runtime.PYODIDE, "checksum differs"),
        ("missing", "not a copy"),
        ("0.27.0/pyodide.mjs", "not a copy"),
    ],
)
def test_the_wrong_pyodide_is_refused(tmp_path, name, complaint):
    for version in ("0.27.0", runtime.PYODIDE):
        (tmp_path / version).mkdir()
        for file in (*runtime.CORE, "package.json"):
            (tmp_path / version / file).write_bytes(json.dumps({"version": version}).encode())
    with pytest.raises(CommandError, match=complaint):
        runtime.core_files(tmp_path, tmp_path / name)


def test_a_wheel_is_unpacked_only_if_its_checksum_is_pinned(tmp_path, monkeypatch):
    wheel, out = tmp_path / "wheels" / "openpyxl-3.1.5-py3-none-any.whl", tmp_path / "out"
    wheel.parent.mkdir()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("openpyxl/__init__.py", "")
        archive.writestr("openpyxl/tests/test_it.py", "")
    with pytest.raises(CommandError, match="checksum differs"):
        runtime.unpack_wheels(wheel.parent, out)
    assert not out.exists()
    checksum = hashlib.sha256(wheel.read_bytes()).hexdigest()
    monkeypatch.setitem(runtime.WHEELS, "openpyxl==3.1.5", checksum)
    runtime.unpack_wheels(wheel.parent, out)
    assert [path.name for path in out.rglob("*.py")] == ["__init__.py"]


def test_the_first_download_starts_with_the_standard_library_alone(tmp_path, monkeypatch):
    assert any(pin.startswith("lazy_loader==") for pin in runtime.WHEELS)
    shutil.copytree(Path(lazy_loader.__file__).parent, tmp_path / "libraries" / "lazy_loader")
    monkeypatch.setattr(shutil, "which", lambda name: None)  # no Node.js, so nothing is compiled
    carried = runtime.assemble(tmp_path, {}, {})
    zipfile.ZipFile(io.BytesIO(carried.kit)).extractall(tmp_path / "first")
    code = "import seasonkit.hosts.site.session; seasonkit.harvest.Game.start().play('pea')"
    subprocess.run([sys.executable, "-S", "-c", code], check=True, cwd=tmp_path / "first")
    assert "lazy_loader" not in carried.library_names


def test_a_new_build_removes_only_the_last_builds_files(tmp_path):
    site = tmp_path / "site"
    publish({"seasonkit.svg": b"", "files/old.js": b"1"}, site)
    for own in (site / "CNAME", site / "files" / "ours.js", tmp_path / "beside.txt"):
        own.write_bytes(b"ours")
    record = site / ".seasonkit-site.json"
    record.write_bytes(record.read_bytes().replace(b'["', b'["../beside.txt", "'))
    publish({"seasonkit.svg": b"", "files/new.js": b"2"}, site)
    left = {path.name for path in tmp_path.rglob("[!.]*") if path.is_file()}
    assert left == {"seasonkit.svg", "new.js", "CNAME", "ours.js", "beside.txt"}


def test_any_change_makes_a_new_service_worker_and_no_change_does_not():
    files = {"index.html": b"a", "print/a.pdf": b"b"}
    assert service_worker(files) == service_worker(dict(reversed(files.items())))
    first_line = service_worker(files).splitlines()[0]
    assert first_line != service_worker(files | {"print/a.pdf": b"c"}).splitlines()[0]


def test_plans_notes_and_keys_are_on_the_teachers_page_and_plans_are_not_in_the_kit():
    teachers = BeautifulSoup(pages.for_teachers([]), "html.parser").get_text()
    files = runtime.kit_files(SiteFiles("en").add_lessons())
    hidden = ("lessons/exercises/", "lessons/local.py")
    assert all(any(resources.PACKAGE.glob(f"{name}*")) for name in hidden)
    assert not [name for name in files if name.startswith(hidden) or name.endswith(".ipynb")]
    for name, lesson in all_lessons().items():
        shipped = json.loads(files[f"bundled/notebooks/steps/{name}.json"])
        assert shipped["plan"] == "" and not any(step["notes"] for step in shipped["steps"])
        assert len(shipped["steps"]) == len(lesson.steps)
        assert lesson.plan and BeautifulSoup(lesson.plan, "html.parser").get_text() in teachers
        assert all(one.key_in_words(lesson.questions) in teachers for one in lesson.questions)


def test_the_plain_pages_styles_cannot_reach_a_screen():
    sheet = re.sub(
        r"/\*.*?\*/|:is\(.*?\)|@media.*?{",
        "",
        styles("hosts/site/screens/site.css"),
        flags=re.DOTALL,
    )
    selectors = [one.strip() for rule in re.findall(r"([^{}]+){", sheet) for one in rule.split(",")]
    assert len(selectors) > 50
    own = re.compile(r"\.site\b|\.if-|\.unless-|data-in=|main\.sk-page|^body$")
    assert [selector for selector in selectors if not own.search(selector)] == []
