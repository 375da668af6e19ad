"""Links that copy a repository to a student's own folder on a JupyterHub, through nbgitpuller."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from seasonkit.core.errors import CommandError
from seasonkit.hosts.notebook.links.binder import COMMIT_OR_VERSION, Repository

# What follows a hub's own address in that of one of its pages.
_ITS_PAGES = re.compile(r"/(hub(/(home|login|spawn|admin|token|user-redirect)\b.*)?|user/.+)?/?$")
_TAG_OR_COMMIT = re.compile(f"{COMMIT_OR_VERSION}|refs/tags/.+")


@dataclass(frozen=True)
class SchoolHub:
    address: str
    repository: Repository

    @classmethod
    def at(cls, address: str, repository: Repository) -> "SchoolHub":
        """From the address of any of the hub's pages."""
        if not _is_branch(ref := repository.ref):
            raise CommandError(
                f"A hub's links must open a branch, and {ref!r} looks like a tag or a commit: its "
                "link would fail at a student's second visit. Make a branch there, and use that:\n"
                f"    git branch our-class {ref}\n    git push origin our-class\n"
                "Then run this again with --ref our-class."
            )
        origin, path = web_address(address, "--hub")
        return cls(origin + _ITS_PAGES.sub("", path, count=1), repository)

    def link(self, path: str) -> str:
        """`path` is as on Binder, where the repository is the server's top folder."""
        folder = self.repository.project.rpartition("/")[2]
        asked = {
            "repo": self.repository.clone,
            "targetPath": folder,
            "urlpath": path.replace("lab/tree/", f"lab/tree/{folder}/", 1),
        }
        if self.repository.ref != "HEAD":
            asked["branch"] = self.repository.ref
        return f"{self.address}/hub/user-redirect/git-pull?{urlencode(asked, safe='/:')}"


def _is_branch(ref: str) -> bool:
    """nbgitpuller compares with `origin/REF`, which only a branch has.

    The clone that this runs in is asked first. With no word from it, the name's shape decides.
    """
    known = []
    if git := shutil.which("git"):
        listed = subprocess.run([git, "show-ref", "--", ref], capture_output=True, text=True)
        known = listed.stdout.split()
    if f"refs/heads/{ref}" in known or f"refs/remotes/origin/{ref}" in known:
        return True
    return f"refs/tags/{ref}" not in known and not _TAG_OR_COMMIT.fullmatch(ref)


def web_address(address: str, option: str) -> tuple[str, str]:
    """Its origin and its path. A query, which may hold a token, is dropped."""
    text = address.strip()
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        host, _port = parts.hostname or "", parts.port
    except ValueError:
        parts, host = urlsplit(""), ""
    named = re.fullmatch(r"[\w-]+(\.[\w-]+)+" if "://" not in text else r"[\w.:-]+", host)
    if not named or parts.scheme not in ("http", "https") or re.search(r"[\s<>\"()]", text):
        raise CommandError(f"{option} needs a web address, such as https://example.org/school.")
    if "@" in parts.netloc:
        raise CommandError(f"The address for {option} has a user name in it. Give the public one.")
    return f"{parts.scheme}://{parts.netloc}", parts.path
