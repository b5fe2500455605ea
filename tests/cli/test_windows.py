"""The code paths that are specific to Windows."""

import errno
import io
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from drill import cli
from drill.cli.windows import enable_path_expansion
from drill.core import processes
from drill.core.errors import DrillError


def test_text_arguments_are_not_expanded(drill, monkeypatch):
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    Path("2023").touch()
    assert drill("calc", "2*3").out == "6\n"
    drill("card", "~", "$HOME")
    assert "~ → $HOME" in drill("card", "--list").out


def test_path_arguments_are_expanded(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("a.yaml", "b.yaml", "[a].yaml"):
        Path(name).touch()
    path_type = click.Path(path_type=Path)
    parameters = [
        click.Argument(["files"], nargs=-1, type=path_type),
        click.Option(["-o"], type=path_type),
    ]
    command = click.Command("check", params=parameters)
    enable_path_expansion(command)
    context = command.make_context("check", ["?.yaml", "[a].yaml", "*.yml", "-o", "~/*.yaml"])
    assert context.params == {
        "files": tuple(map(Path, ["a.yaml", "b.yaml", "[a].yaml", "*.yml"])),
        "o": tmp_path / "*.yaml",
    }


class ClosedPipe(io.StringIO):
    def write(self, text):
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize("argument", ["banks", "--help"])
def test_einval_from_standard_output_is_a_closed_pipe(drill, monkeypatch, argument):
    with monkeypatch.context() as patch:
        patch.setattr(cli, "IS_WINDOWS", True)
        patch.setattr(cli, "enable_path_expansion", lambda command: None)
        patch.setattr(os, "isatty", lambda descriptor: False)
        patch.setattr(sys, "stdout", ClosedPipe())
        result = drill(argument)
    assert (result.status, result.err) == (cli.EXIT_CODE_BROKEN_PIPE, "")


def test_a_batch_file_is_resolved_and_its_arguments_are_quoted(monkeypatch):
    monkeypatch.setattr(processes, "IS_WINDOWS", True)
    monkeypatch.setattr(processes.shutil, "which", lambda name: rf"C:\bin\{name}.CMD")
    monkeypatch.setattr(processes.subprocess, "call", lambda command: command)
    assert processes.run_in_terminal(["code", "a&b.yaml"]) == r'"C:\bin\code.CMD" "a&b.yaml"'
    with pytest.raises(DrillError, match="batch file"):
        processes.run_in_terminal(["code", "%PATH%.yaml"])
