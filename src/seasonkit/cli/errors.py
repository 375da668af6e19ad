"""How a command gives up."""


class CommandError(Exception):
    """Names the cause and the fix. It is printed with no traceback, and the command fails."""
