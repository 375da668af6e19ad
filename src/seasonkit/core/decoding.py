"""The one place where a file's bytes become text."""

# What Excel and Notepad write in English and French: on Windows, on a Mac and for MS-DOS.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "mac_roman", "cp850"),
)


def decode(data: bytes) -> str:
    """A file's text, or a UnicodeError if it is not text or is cut short."""
    import chardet  # here, so that the site can start before its libraries arrive

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise UnicodeError("This is not text.")
    return data.decode(found["encoding"])
