"""From a repository's public address to the links that open it in Binder."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import SplitResult, parse_qs, quote, unquote, urlsplit

from seasonkit.core.errors import CommandError

BINDER = "https://mybinder.org"

_SCP_FORM = re.compile(r"^[\w.-]+@([^:/@]+)[:/](?!.*@)")  # git@host:owner/name
_OTHER_NAMES = re.compile(r"^www\.|^(alt)?ssh\.(?=github\.com$|gitlab\.com$|bitbucket\.org$)")
# Sites that show a repository's files, but that git cannot clone from.
_NOT_GIT = re.compile(
    r"(.+\.)?(github\.(io|dev)|gitlab\.io|codeberg\.page|githubusercontent\.com|gist\.github\.com"
    r"|mybinder\.org|nbviewer\.org|google\.com|vscode\.dev)"
)
_OWNER_AND_NAME = ("github.com", "bitbucket.org", "codeberg.org", "git.sr.ht")  # no subgroups
_NO_DOT_GIT = re.compile(r"git\.sr\.ht/|.*/_git/")  # SourceHut and Azure

# What follows a repository's name in the address of one of its pages.
_BEFORE_A_REF = re.compile(
    r"(?:(?:src|raw|commits|blame)/(?:branch|tag|commit)|releases/tag|(?P<file>blob|raw|blame|edit)"
    r"|tree|src|commits?|branch|tags)/(?:refs/(?:heads|tags)/)?(?P<rest>.+)"
)
_PAGES = re.compile(
    r"tree|blob|raw|blame|edit|src|commits?|branch(es)?|tags|releases|issues|pulls?|wikis?"
    r"|merge_requests|actions|activity|archive|compare|settings"
)
COMMIT_OR_VERSION = r"[0-9a-f]{7,40}|v\d[\w.-]*|\d+(\.\d+)+"
_WHOLE_REF = re.compile(f"main|master|trunk|HEAD|{COMMIT_OR_VERSION}")
_KIT_FOLDERS = ("notebooks", "src", "docs", "data", "tests", "binder", "benchmarks", "release")


@dataclass(frozen=True)
class Repository:
    site: str  # such as https://github.com
    project: str
    ref: str

    @classmethod
    def at(cls, address: str, ref: str | None = None, *, public: bool = True) -> "Repository":
        """Read an address as it is copied from any page of a repository, or from a Clone button."""
        parts = _split(address)
        host = _OTHER_NAMES.sub("", parts.hostname or "")
        project, page = _project_and_page(host, parts.path)
        if not (
            re.fullmatch(r"[\w-]+(\.[\w-]+)+", host)
            and re.fullmatch(r"[\w.~%-]+(/[\w.~%-]+)+", project)
            and not host.startswith("ssh.")  # a door for ssh alone, with other paths than the site
            and not re.search(r"\s", page)
            and not _NOT_GIT.fullmatch(host)
            and not (host == "github.com" and project.startswith(("orgs/", "users/")))
        ):
            raise _not_a_repository(address)
        if public and _is_private(host):
            raise CommandError(f"Binder cannot reach {host}. Give an address on the open internet.")
        # The port of an ssh:// or git:// address is not the web site's.
        own_port = parts.scheme in ("http", "https") and parts.port not in (None, 80, 443)
        site = f"{parts.scheme}://{host}:{parts.port}" if own_port else f"https://{host}"
        return cls(site, project, ref or _ref_of(page, parts.query))

    @property
    def clone(self) -> str:
        address = f"{self.site}/{self.project}"
        return address if _NO_DOT_GIT.match(address.partition("://")[2]) else f"{address}.git"

    @property
    def pages(self) -> str:
        """Where the kit's workflow publishes the site; "" if the repository is not on GitHub."""
        if self.site != "https://github.com":
            return ""
        owner, name = self.project.split("/")
        host = f"{owner.lower()}.github.io"
        return f"https://{host}/" + ("" if name.lower() == host else f"{name}/")

    def link(self, path: str) -> str:
        """Starts Binder, and opens `path` on its Jupyter server."""
        if self.site == "https://github.com":
            place = f"gh/{self.project}"
        elif self.site == "https://gitlab.com":
            place = f"gl/{quote(self.project, safe='')}"
        else:
            place = f"git/{quote(self.clone, safe='')}"
        return f"{BINDER}/v2/{place}/{quote(self.ref, safe='')}?urlpath={quote(path)}"


def _split(address: str) -> SplitResult:
    text = address.strip().removeprefix("git clone ").removeprefix("git+")
    if text.startswith("git@") or text.endswith(".git"):
        text = _SCP_FORM.sub(r"ssh://\1/", text)
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        _ = parts.port  # raises if it is not a number
    except ValueError:
        raise _not_a_repository(address) from None
    if parts.password is not None or (parts.username and parts.scheme != "ssh"):
        raise CommandError("The address has a user name or password in it. Give the public one.")
    if parts.scheme not in ("http", "https", "ssh", "git"):
        raise _not_a_repository(address)
    return parts


def _project_and_page(host: str, path: str) -> tuple[str, str]:
    """A path, cut where the repository's name ends."""
    path = path.strip("/")
    if server := re.fullmatch(r"projects/([^/]+)/repos/([^/]+)(/.*)?", path):  # Bitbucket's own
        return f"scm/{server[1].lower()}/{server[2]}", ""
    steps = path.split("/")
    if host in _OWNER_AND_NAME:
        end = 2
    elif "-" in steps:  # GitLab's mark
        end = steps.index("-")
    elif "_git" in steps:
        end = steps.index("_git") + 2
    elif path.endswith(".git"):
        end = len(steps)
    else:
        last = len(steps) - (host == "gitlab.com")  # there, a project may be called "wiki"
        end = next((n for n in range(2, last) if _PAGES.fullmatch(steps[n])), len(steps))
    return "/".join(steps[:end]).removesuffix(".git"), "/".join(steps[end:]).removeprefix("-/")


def _ref_of(page: str, query: str) -> str:
    """The branch, tag or commit that a page shows.

    An address does not say where a branch's name ends and a folder's begins, so this goes by the
    usual names of branches and by the kit's own folders.
    """
    asked = parse_qs(query)
    if named := asked.get("at") or asked.get("version"):  # as Bitbucket and Azure write it
        return re.sub(r"^(refs/(heads|tags)/|G[BTC])", "", named[0])
    found = _BEFORE_A_REF.fullmatch(page)
    if not found:
        return "HEAD"
    steps = found["rest"].split("/")
    if len(steps) > 1 and (found["file"] or re.search(r"\.[a-z]+$", steps[-1])):
        steps.pop()
    starts = (n for n, step in enumerate(steps) if n and step in (*_KIT_FOLDERS, "item"))
    end = 1 if _WHOLE_REF.fullmatch(steps[0]) else next(starts, len(steps))
    inside = steps[end + (steps[end : end + 1] == ["item"]) :]  # SourceHut's mark
    if "notebooks" in inside[1:]:
        raise CommandError(
            f"At this address the kit is inside the folder {inside[0]!r}. "
            "Binder needs it at the top of a repository."
        )
    return unquote("/".join(steps[:end]))


def _is_private(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return host.endswith((".local", ".lan", ".internal", ".localhost"))


def _not_a_repository(address: str) -> CommandError:
    shown = "That" if "@" in address else repr(address)  # it may hold a password
    return CommandError(
        f"{shown} is not the address of a public repository. "
        "It should look like https://github.com/OWNER/REPOSITORY."
    )
