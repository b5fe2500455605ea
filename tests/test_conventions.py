"""Conventions of the source that no linter checks."""

import ast

from tests.support import ROOT


def is_truth_value(node):
    match node:
        case ast.Compare() | ast.UnaryOp(op=ast.Not()) | ast.Call(func=ast.Name("bool")):
            return True
    return False


def is_text_or_list(node):
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return is_text or isinstance(node, ast.JoinedStr | ast.List | ast.Tuple)


def test_no_text_or_list_is_multiplied_by_a_truth_value():
    violations = [
        f"{file.name}:{node.lineno}"
        for file in (ROOT / "drill").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Mult)
        and is_text_or_list(node.left)
        and is_truth_value(node.right)
    ]
    assert violations == []


def find_lazy_field_annotations(tree):
    lazy_names = {
        alias.asname or alias.name
        for node in tree.body
        if isinstance(node, ast.Import | ast.ImportFrom) and node.is_lazy
        for alias in node.names
    }
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    fields = (field for node in classes for field in node.body if isinstance(field, ast.AnnAssign))
    names = (name for field in fields for name in ast.walk(field.annotation))
    return [name for name in names if isinstance(name, ast.Name) and name.id in lazy_names]


def test_no_field_annotation_resolves_a_lazy_import():
    """dataclass and NamedTuple evaluate their annotations. A `type` alias defers that."""
    violations = [
        f"{file.name}:{name.lineno}: {name.id}"
        for file in (ROOT / "drill").rglob("*.py")
        for name in find_lazy_field_annotations(ast.parse(file.read_text("utf-8")))
    ]
    assert violations == []


def test_no_message_in_the_study_layer_names_a_command():
    """It returns a `Suggestion`, which each front end words for its own controls."""
    violations = [
        f"{file.name}:{node.lineno}"
        for package in ("study", "planning", "workspace")
        for file in (ROOT / "drill" / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Constant) and "`drill " in str(node.value)
    ]
    assert violations == []


def list_imported_modules(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module


def test_no_test_imports_from_benchmarks():
    """Shared code belongs in the tests' support modules, which benchmarks may import."""
    violations = [
        f"{file.name}: {module}"
        for file in (ROOT / "tests").rglob("*.py")
        for module in list_imported_modules(ast.parse(file.read_text("utf-8")))
        if module.partition(".")[0] == "benchmarks"
    ]
    assert violations == []


def is_multiple_assignment(node):
    """Return whether `node` is `a = b = x` or `a, b = x, y`. Unpacking one value is allowed."""
    if not isinstance(node, ast.Assign):
        return False
    is_parallel = isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple)
    has_unpacking = is_parallel and any(isinstance(item, ast.Starred) for item in node.value.elts)
    return len(node.targets) > 1 or (is_parallel and not has_unpacking)


def test_each_line_has_one_assignment():
    violations = [
        f"{file.name}:{node.lineno}"
        for directory in ("drill", "tests", "benchmarks", "scripts")
        for file in (ROOT / directory).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if is_multiple_assignment(node)
    ]
    assert violations == []
