"""Only `textual_internals` may use Textual's private API."""

import ast
import re

import pytest

from tests.support import ROOT

PRIVATE_IMPORT = re.compile(r"textual\b.*\.(_|drivers\b)")


def find_defined_names(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.Name(name, ast.Store()):
                yield name
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                yield name


SOURCES = {file: file.read_text("utf-8") for file in (ROOT / "drill" / "tui").rglob("*.py")}
NAMEDTUPLE_API = {"_asdict", "_fields", "_replace"}
DEFINED_NAMES = NAMEDTUPLE_API.union(*map(find_defined_names, SOURCES.values()))


def find_private_uses(source):
    """Return private imports from Textual, and private attributes that `drill.tui` does not
    define.
    """
    attributes = set()
    imports = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(attr=name) if re.match("_[^_]", name):
                attributes.add(name)
            case ast.Import(aliases):
                imports.update(alias.name for alias in aliases)
            case ast.ImportFrom(module, aliases):
                imports.update(f"{module}.{alias.name}" for alias in aliases)
    return (attributes - DEFINED_NAMES) | set(filter(PRIVATE_IMPORT.match, imports))


def test_no_other_module_uses_the_private_api():
    violations = {
        file.name: names for file, source in SOURCES.items() if (names := find_private_uses(source))
    }
    assert violations.keys() == {"textual_internals.py"}, violations


@pytest.mark.parametrize(
    "source",
    [
        "self._restart_blink()",
        "app._exit = True",
        "import textual._context",
        "from textual.widgets._input import Selection",
        "lazy from textual.drivers import linux_driver",
    ],
)
def test_a_private_use_is_detected(source):
    assert find_private_uses(source)
