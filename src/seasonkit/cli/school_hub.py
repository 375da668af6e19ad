"""Links that copy a repository to a student's own folder on a JupyterHub, through nbgitpuller."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from seasonkit.cli.binder import Repository
from seasonkit.cli.errors import CommandError

# What follows a hub's own address in that of one of its pages.
_ITS_PAGES = re.compile(r"/(hub(/(home|login|spawn|admin|token|user-redirect)\b.*)?|user/.+)?/?$")


@dataclass(frozen=True)
class SchoolHub:
    address: str
    repository: Repository

    @classmethod
    def at(cls, address: str, repository: Repository) -> "SchoolHub":
        """From the address of any of the hub's pages."""
        if re.fullmatch(r"[0-9a-f]{7,40}", repository.ref):
            raise CommandError("A hub's links open a branch or a tag, not a commit. Use --ref.")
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
