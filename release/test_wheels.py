"""Schools have no compiler, so everything that an installer would choose must be a wheel."""

import pytest
from installing import ROOT, UV, run

OLDEST_AND_NEWEST = ("3.11", "3.15")
PLATFORMS = {
    "x86_64-pc-windows-msvc": OLDEST_AND_NEWEST,
    # Jupyter's PyYAML has no wheel for 3.11 there, and python-calamine none for 3.15.
    "aarch64-pc-windows-msvc": ("3.12", "3.14"),
    "x86_64-apple-darwin": OLDEST_AND_NEWEST,
    "aarch64-apple-darwin": OLDEST_AND_NEWEST,
    "x86_64-manylinux_2_28": OLDEST_AND_NEWEST,
    "aarch64-manylinux_2_28": OLDEST_AND_NEWEST,
}


@pytest.mark.parametrize(
    ("platform", "python"), [(name, python) for name in PLATFORMS for python in PLATFORMS[name]]
)
def test_nothing_needs_a_compiler(platform, python):
    def chosen(*options):
        target = "--python-platform", platform, "--python-version", python
        plainly = "--no-header", "--no-annotate"
        return run(*UV, "pip", "compile", ROOT / "pyproject.toml", *target, *plainly, *options)

    wheels = chosen("--only-binary=:all:").split()
    assert any(pin.startswith("jupyterlab==") for pin in wheels)
    assert chosen().split() == wheels
