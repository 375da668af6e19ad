"""Commands start quickly, and refuse in plain words."""

import socket
import subprocess
import sys

import pytest

from seasonkit.cli import lab, main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_help_lists_every_command_and_loads_nothing_heavy():
    shown = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "seasonkit"], capture_output=True, check=True
    )
    listed = {line.split()[0] for line in shown.stdout.decode().splitlines() if line.strip()}
    assert {"lab", "play", "print", "check", "site", "links", "lessons"} <= listed
    loaded = {line.split("|")[-1].strip() for line in shown.stderr.decode().splitlines()}
    assert "seasonkit.cli" in loaded
    assert not loaded & {"numpy", "pandas", "matplotlib", "jupyterlab", "voila", "ipywidgets"}


@pytest.mark.parametrize("command", ["lab", "play"])
def test_a_busy_port_is_refused_before_anything_is_written(command, tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert main([command, "--port", str(port)]) == 1
    assert f"Port {port} is in use" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("port", ["0", "65536", "eight"])
def test_an_impossible_port_is_refused(port, capsys):
    with pytest.raises(SystemExit):
        main(["play", "--port", port])
    assert "1 to 65535" in capsys.readouterr().err


def test_a_file_is_no_folder_for_lessons(tmp_path, capsys):
    (tmp_path / "notes").write_bytes(b"mine")
    assert main(["lab", "notes", "--no-browser"]) == 1
    assert "notes" in capsys.readouterr().err
    assert (tmp_path / "notes").read_bytes() == b"mine"


def test_an_unknown_language_setting_is_named(monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr("seasonkit.core.i18n._chosen", None)
        patch.setenv("SEASONKIT_LANGUAGE", "Klingon")
        assert main(["play"]) == 1
    assert "SEASONKIT_LANGUAGE" in capsys.readouterr().err


@pytest.mark.parametrize(("ip", "is_warned"), [("127.0.0.1", False), ("0.0.0.0", True)])
def test_a_shared_lab_warns_that_students_overwrite_each_other(
    ip, is_warned, tmp_path, monkeypatch, capsys
):
    def stop(_args):
        raise KeyboardInterrupt

    monkeypatch.setattr(lab.server_options, "choose_address", lambda *_, **__: None)
    monkeypatch.setattr(lab, "_prepare_environment", stop)
    main(["lab", str(tmp_path), "--ip", ip])
    said = capsys.readouterr().out
    assert "student notebooks" in said
    for words in ("overwrite each other", "seasonkit class", "Binder", "--hub"):
        assert (words in said) == is_warned
