"""`seasonkit links` only writes addresses; nothing here visits one."""

import subprocess
from pathlib import Path
from urllib.parse import parse_qs, quote, urlsplit

import pytest
import segno
from bs4 import BeautifulSoup

from seasonkit.cli import main
from seasonkit.hosts.notebook.links.binder import Repository

ROOT = Path(__file__).parents[2]
ADDRESS = "https://github.com/a-school/seasonkit"
GITHUB, GITLAB = "gh/a-school/seasonkit", "gl/board%2Fschool%2Fkit"


def git(clone, ref="HEAD"):
    return f"git/{quote(clone, safe='')}/{ref}"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("address", "place"),
    [
        (ADDRESS, "gh/a-school/seasonkit/HEAD"),
        (f" {ADDRESS}.git/ ", "gh/a-school/seasonkit/HEAD"),
        (f"{ADDRESS}?tab=readme#top", "gh/a-school/seasonkit/HEAD"),
        ("www.GitHub.com/a-school/seasonkit", "gh/a-school/seasonkit/HEAD"),
        ("git@github.com:a-school/seasonkit.git", "gh/a-school/seasonkit/HEAD"),
        (f"{ADDRESS}/tree/term/2", "gh/a-school/seasonkit/term%2F2"),
        ("https://gitlab.com/board/school/kit/-/tree/v1", "gl/board%2Fschool%2Fkit/v1"),
        ("https://git.example.org/a/kit", "git/https%3A%2F%2Fgit.example.org%2Fa%2Fkit.git/HEAD"),
        (f"git clone {ADDRESS}.git", f"{GITHUB}/HEAD"),
        (f"{ADDRESS}/tree/main/notebooks", f"{GITHUB}/main"),
        (f"{ADDRESS}/tree/main/anything/else", f"{GITHUB}/main"),
        (f"{ADDRESS}/tree/term/2/notebooks/student", f"{GITHUB}/term%2F2"),
        (f"{ADDRESS}/tree/release/2", f"{GITHUB}/release%2F2"),
        (f"{ADDRESS}/tree/caf%C3%A9", f"{GITHUB}/caf%C3%A9"),
        (f"{ADDRESS}/blob/fall/README.md#top", f"{GITHUB}/fall"),
        (f"{ADDRESS}/blob/fall/LICENSE", f"{GITHUB}/fall"),
        (f"{ADDRESS}/raw/refs/heads/fall/notebooks/play.ipynb", f"{GITHUB}/fall"),
        (f"{ADDRESS}/commit/21034c0", f"{GITHUB}/21034c0"),
        (f"{ADDRESS}/releases/tag/v1.2", f"{GITHUB}/v1.2"),
        (f"{ADDRESS}/issues/3", f"{GITHUB}/HEAD"),
        ("ssh://git@ssh.github.com:443/a-school/seasonkit.git", f"{GITHUB}/HEAD"),
        ("git://github.com/a-school/seasonkit", f"{GITHUB}/HEAD"),
        ("gitlab.com/board/school/kit/-/blob/main/README.md?ref_type=heads", f"{GITLAB}/main"),
        ("gitlab.com/board/school/kit/-/merge_requests/2", f"{GITLAB}/HEAD"),
        ("gitlab.com/board/school/kit/blob/v1/run.py", f"{GITLAB}/v1"),
        ("gitlab.com/board/school/wiki", "gl/board%2Fschool%2Fwiki/HEAD"),
        ("bitbucket.org/a/kit/src/main/", git("https://bitbucket.org/a/kit.git", "main")),
        ("bitbucket.org/a/kit/src/1f2e3d4/?at=v2", git("https://bitbucket.org/a/kit.git", "v2")),
        ("bitbucket.org/a/kit/src", git("https://bitbucket.org/a/kit.git")),
        ("codeberg.org/a/kit/src/branch/fall/docs", git("https://codeberg.org/a/kit.git", "fall")),
        ("example.org/a/kit/src/tag/v1/run.py", git("https://example.org/a/kit.git", "v1")),
        ("example.org/a/kit/issues", git("https://example.org/a/kit.git")),
        ("example.org/projects/A/repos/kit/browse", git("https://example.org/scm/a/kit.git")),
        ("ssh://git@example.org:2222/a/kit.git", git("https://example.org/a/kit.git")),
        ("gitea@example.org:a/kit.git", git("https://example.org/a/kit.git")),
        ("http://example.org:3000/a/kit", git("http://example.org:3000/a/kit.git")),
        ("git.sr.ht/~a/kit/tree/fall/item/notebooks", git("https://git.sr.ht/~a/kit", "fall")),
        ("dev.azure.com/a/b/_git/k?version=GBx", git("https://dev.azure.com/a/b/_git/k", "x")),
    ],
)
def test_addresses_as_people_copy_them(address, place):
    assert Repository.at(address).link("lab") == f"https://mybinder.org/v2/{place}?urlpath=lab"


@pytest.mark.parametrize(
    "address",
    [
        *("", "seasonkit", "a-school/seasonkit", "../my/clone", "file:///my/clone", "https://["),
        *("https://github.com/a-school", "github.com/orgs/a-school", f"{ADDRESS} <b>"),
        *("a-school.github.io/kit/lab", "mybinder.org/v2/gh/a/kit/HEAD", "example.org:port/a/kit"),
        *("192.168.0.9/a/kit", "git.school.local/a/kit", f"{ADDRESS}/tree/main/kit/notebooks"),
        *("ssh://me:hunter2@example.org/a/kit", "https://me:hunter2@[", "me:hunter2@a.org/a/b.git"),
        "https://me:hunter2@github.com/a-school/seasonkit",
    ],
)
def test_other_addresses_are_refused(address, tmp_path, capsys):
    assert main(["links", address]) == 1
    complaint = capsys.readouterr().err
    assert "address" in complaint and "hunter2" not in complaint
    assert list(tmp_path.iterdir()) == []


def test_a_branch_that_had_to_be_guessed_is_said_and_can_be_overruled(capsys):
    main(["links", f"{ADDRESS}/tree/fall/extras"])
    said = capsys.readouterr().out
    assert "at 'fall/extras'" in said and "--ref BRANCH" in said
    main(["links", f"{ADDRESS}/tree/fall/extras", "--ref", "fall", "--no-site"])
    assert "/seasonkit/fall?" in links_on("seasonkit-links/teachers.html")[0]["href"]


def links_on(sheet):
    return BeautifulSoup(Path(sheet).read_bytes(), "html.parser").select("a")


def opened_by(link):
    [path] = parse_qs(urlsplit(link["href"]).query)["urlpath"]
    return ROOT / urlsplit(path).path.removeprefix("lab/tree/").removeprefix("voila/render/")


def test_every_lesson_has_a_link_and_teachers_have_their_own_sheet():
    assert main(["links", ADDRESS, "out", "--ref", "v1", "--no-site"]) == 0
    students, [teachers] = links_on("out/students.html"), links_on("out/teachers.html")
    lessons = set((ROOT / "notebooks" / "student").glob("**/*.ipynb"))
    assert len(lessons) == 20
    others = (ROOT / "notebooks" / name for name in ("play.ipynb", "fr/student/00-start.ipynb"))
    assert set(map(opened_by, students)) == {*lessons, *others}
    assert opened_by(teachers).is_file() and opened_by(teachers).parent.name == "teacher"
    for link in (*students, teachers):
        assert "/seasonkit/v1?" in link["href"]
        assert link.img["src"] == segno.make_qr(link["href"]).svg_data_uri(omitsize=True)
        assert link["href"] in Path("out/badges.md").read_text("utf-8")


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_badges_go_in_the_readme_once(end):
    readme, before = Path("README.md"), "# Seasonkit\n\nVoilà.\n".encode().replace(b"\n", end)
    readme.write_bytes(before)
    main(["links", "https://github.com/old/place"])
    main(["links", ADDRESS])
    badges = Path("seasonkit-links/badges.md").read_text("utf-8").encode().replace(b"\n", end)
    assert b"a-school" in badges
    assert readme.read_bytes() == before.replace(end * 2, end * 2 + badges + end)


def test_other_peoples_files_are_left_alone(tmp_path):
    Path("README.md").write_bytes(b"# My notes\n")
    assert main(["links", ADDRESS, "out"]) == 0
    Path("out/students.html").write_bytes(b"class list")
    assert main(["links", ADDRESS, "out"]) == 1
    assert Path("README.md").read_bytes() == b"# My notes\n"
    assert Path("out/students.html").read_bytes() == b"class list"


@pytest.mark.parametrize(
    ("arguments", "site"),
    [
        ([ADDRESS], "https://a-school.github.io/seasonkit/"),
        (["github.com/A-School/a-school.github.io"], "https://a-school.github.io/"),
        ([ADDRESS, "--site", "games.example.org"], "https://games.example.org/"),
        ([ADDRESS, "--site", "http://example.org/a/index.html#play"], "http://example.org/a/"),
        (
            ["gitlab.com/a/kit", "--site", "example.org/a/?language=fr"],
            "https://example.org/a/",
        ),
    ],
)
def test_the_site_comes_first(arguments, site):
    assert main(["links", *arguments]) == 0
    english, french, start, *_ = links_on("seasonkit-links/students.html")
    assert (english["href"], french["href"]) == (site, f"{site}?language=fr")
    assert "mybinder.org" in start["href"]
    assert links_on("seasonkit-links/teachers.html")[0]["href"] == f"{site}teachers.html"
    assert Path("seasonkit-links/badges.md").read_text("utf-8").splitlines()[1].count(site) == 1


def test_a_site_is_not_guessed_for_other_hosts():
    main(["links", "gitlab.com/a/kit"])
    assert all("mybinder.org" in a["href"] for a in links_on("seasonkit-links/students.html"))


@pytest.mark.parametrize(
    "page", ["", "/", "/hub/", "/hub/login?next=x", "/user/me/lab?token=secret"]
)
def test_a_hubs_links_pull_the_repository_and_open_a_lesson(page):
    hub, repository = "https://hub.example.org/jupyter", "https://git.school.local/grade-5/kit"
    assert main(["links", repository, "--hub", hub + page, "--ref", "fall/one"]) == 0
    opened = set()
    for link in links_on("seasonkit-links/students.html"):
        place, _, query = link["href"].partition("?")
        asked = {name: value for name, [value] in parse_qs(query).items()}
        opened.add(ROOT / asked.pop("urlpath").removeprefix("lab/tree/kit/"))
        assert place == f"{hub}/hub/user-redirect/git-pull"
        assert asked == {"repo": f"{repository}.git", "targetPath": "kit", "branch": "fall/one"}
    assert opened == set((ROOT / "notebooks" / "student").glob("**/*.ipynb"))
    assert "binder" not in "".join(p.read_text("utf-8") for p in Path().glob("*/*.*l")).lower()


@pytest.mark.parametrize("option", ["--hub", "--site"])
@pytest.mark.parametrize(
    "address",
    ["out", "ftp://example.org", "https://[", "a b.org", "https://me:hunter2@example.org"],
)
def test_a_bad_hub_or_site_is_refused(option, address, tmp_path, capsys):
    assert main(["links", ADDRESS, option, address]) == 1
    complaint = capsys.readouterr().err
    assert option in complaint and "hunter2" not in complaint
    assert list(tmp_path.iterdir()) == []


def test_a_hub_cannot_open_a_commit(capsys):
    assert main(["links", ADDRESS, "--hub", "hub.example.org", "--ref", "21034c0"]) == 1
    assert "must open a branch" in capsys.readouterr().err


def test_a_hub_is_given_no_tag_since_its_link_would_work_only_once(capsys):
    def links(address, *more):
        return main(["links", address, "--hub", "hub.example.org", *more])

    assert links(f"{ADDRESS}/releases/tag/v1.2") == links(ADDRESS, "--ref", "2.0") == 1
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in ("init", "commit --allow-empty -m first", "tag autumn", "branch v2"):
        subprocess.run([*git, *step.split()], check=True, capture_output=True)
    assert links(ADDRESS, "--ref", "autumn") == 1
    assert "git branch our-class autumn" in capsys.readouterr().err
    assert links(ADDRESS, "--ref", "v2") == 0
