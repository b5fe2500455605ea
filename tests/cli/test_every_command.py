import ast

import pytest

from drill.cli import drill as command_group
from tests.support import ROOT

pytestmark = pytest.mark.slow


def iter_tested_commands(file):
    """Yield the NAME of each call `drill("NAME", …)` in `file`."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        match node:
            case ast.Call(func=ast.Name("drill"), args=[ast.Constant(name), *_]):
                yield name


def test_every_command_has_a_test():
    files = (ROOT / "tests").rglob("test_*.py")
    tested = {name for file in files for name in iter_tested_commands(file)}
    assert set(command_group.commands) - tested == set()
