"""The questions whose answers the running cell asked for too soon. Its chart waits for them."""

from IPython.core.getipython import get_ipython

prompts: list[str] = []


def note(prompt: str) -> None:
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _forget)
        prompts.append(prompt)


def _forget(_cell: object) -> None:
    prompts.clear()
