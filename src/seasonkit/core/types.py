"""Type names that every folder uses."""

from typing import Any

Json = dict[str, Any]
