"""How a command gives up."""


class Trouble(Exception):
    """Names the cause and the fix. It is printed with no traceback, and the command fails."""
