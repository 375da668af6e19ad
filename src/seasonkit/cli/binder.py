"""From a repository's public address to the links that open it in Binder."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

from seasonkit.cli.errors import CommandError

BINDER = "https://mybinder.org"
_SSH_FORM = re.compile(r"^(?:ssh://)?git@([^:/]+)[:/]")
_PLACE = re.compile(r"(?P<project>[\w.~-]+(?:/[\w.~-]+)+?)(?:(?:/-)?/tree/(?P<ref>\S+))?")


@dataclass(frozen=True)
class Repository:
    host: str
    project: str
    ref: str

    @classmethod
    def at(cls, address: str, ref: str | None = None) -> "Repository":
        """Read an address as it is copied from a browser or from a Clone button."""
        text = _SSH_FORM.sub(r"https://\1/", address.strip())
        try:
            parts = urlsplit(text if "://" in text else f"https://{text}")
        except ValueError:
            parts = urlsplit("")
        if "@" in parts.netloc:  # not repeated here: it may hold a password
            raise CommandError(
                "The address has a user name or password in it. Give the public one."
            )
        host = parts.netloc.lower().removeprefix("www.")
        place = _PLACE.fullmatch(parts.path.strip("/"))
        if not (
            place
            and parts.scheme in ("http", "https")
            and re.fullmatch(r"[\w-]+(\.[\w-]+)+(:\d+)?", host)
            and (host != "github.com" or place["project"].count("/") == 1)
        ):
            raise CommandError(
                f"{address!r} is not the address of a public repository's front page. "
                "It should look like https://github.com/OWNER/REPOSITORY."
            )
        return cls(
            host, place["project"].removesuffix(".git"), ref or unquote(place["ref"] or "HEAD")
        )

    def link(self, path: str) -> str:
        """Starts Binder, and opens `path` on its Jupyter server."""
        if self.host == "github.com":
            place = f"gh/{self.project}"
        elif self.host == "gitlab.com":
            place = f"gl/{quote(self.project, safe='')}"
        else:
            place = f"git/{quote(f'https://{self.host}/{self.project}.git', safe='')}"
        return f"{BINDER}/v2/{place}/{quote(self.ref, safe='')}?urlpath={quote(path)}"
