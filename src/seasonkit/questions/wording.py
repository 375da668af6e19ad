"""Figures and named values in plain words, for a grid, a spreadsheet, paper and nbval."""

from seasonkit.core.i18n import _, number


def figure(amount: float, most_digits: int = 3) -> str:
    """With no needless zeros."""
    digits = len(f"{amount:.{most_digits}f}".partition(".")[2].rstrip("0"))
    return number(amount, digits)


def percentage(amount: float, most_digits: int) -> str:
    """`amount` is out of 100."""
    return _("{number}%").format(number=figure(amount, most_digits))


def named(name: str, text: str) -> str:
    return _("{name}: {value}").format(name=name, value=text)
