"""A renderer of LaTeX maths as a line of Unicode text."""

import re
from collections import deque
from functools import cache, lru_cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from drill.document.maths import symbols
from drill.document.maths.atoms import (
    Atom,
    apply_accent,
    attach_script,
    create_fraction,
    create_root,
    join_atoms,
    strip_space_atoms,
)
from drill.document.maths.latex import (
    TABLE_MARKER_PATTERN,
    MathsError,
    MathsTable,
    extract_tables,
    normalize_latex,
)

MAX_LATEX_LENGTH = 5000
_TOKEN_PATTERN = re.compile(r"\d+(?:[.,]\d+)*%?|\s+|.", re.DOTALL)
_ARGUMENT_SPECS = {
    **dict.fromkeys(
        [*symbols.ACCENTS, *symbols.TEXT_COMMANDS, *symbols.FONT_COMMANDS, *symbols.BRACE_COMMANDS],
        "{",
    ),
    **dict.fromkeys([*symbols.FRACTION_COMMANDS, *symbols.STACK_COMMANDS, "binom"], "{{"),
    "sqrt": "[{",
    "operatorname": "*{",
}


@cache
def _create_parser_context() -> Any:
    context = macrospec.LatexContextDb()
    context.add_context_category(
        "", [macrospec.MacroSpec(*spec) for spec in _ARGUMENT_SPECS.items()]
    )
    context.set_unknown_macro_spec(macrospec.MacroSpec(""))
    context.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))
    return context


_get_symbol_table = cache(latex2text.get_default_latex_context_db)


@lru_cache(maxsize=4096)
def render_unicode(latex: str) -> str:
    """Render `latex` as one line of Unicode, or one line per equation if there are several."""
    if len(latex) > MAX_LATEX_LENGTH:
        raise MathsError(f"it is over {MAX_LATEX_LENGTH:,} characters long")
    try:
        line, tables = render_with_table_markers(latex)
        return TABLE_MARKER_PATTERN.sub(
            lambda marker: _render_inline_table(tables[marker[0]]), line
        )
    except RecursionError:
        raise MathsError("it nests too deeply") from None


def render_with_table_markers(latex: str) -> tuple[str, dict[str, MathsTable]]:
    """Return `latex` rendered with a marker for each table, and the tables by marker."""
    source, tables = extract_tables(normalize_latex(latex))
    source = re.sub(r"\\(left|right)\.", "", source).replace("{,}", ",")
    try:
        walker = latexwalker.LatexWalker(source, _create_parser_context(), tolerant_parsing=False)
        rendered_text = join_atoms(_parse_nodes(walker.get_latex_nodes()[0]))
    except latexwalker.LatexWalkerError:
        raise MathsError("a brace or an argument is missing") from None
    return "\n".join(line.strip() for line in rendered_text.strip().splitlines()), tables


def _render_inline_table(table: MathsTable) -> str:
    rows = [[render_unicode(cell) for cell in row] for row in table.rows]
    if table.kind == "equations":
        lines = (
            "".join(
                ("   " if table.is_group_start(column) else " ") + cell
                for column, cell in enumerate(row)
            )
            for row in rows
        )
        return table.left_bracket + "\n".join(map(str.strip, lines)) + table.right_bracket
    if table.kind == "cases":
        rows = [[cell.rstrip(",;") for cell in row if cell] for row in rows]
    left_bracket = table.left_bracket or "["
    right_bracket = table.right_bracket or symbols.CLOSING_BRACKETS.get(left_bracket, left_bracket)
    return left_bracket + "; ".join(map(", ".join, rows)) + right_bracket


def _parse_nodes(nodes: list[Any]) -> list[Atom]:
    pending: deque[Any] = deque()
    for node in nodes:
        is_characters = isinstance(node, latexwalker.LatexCharsNode)
        pending.extend(_TOKEN_PATTERN.findall(node.chars) if is_characters else [node])
    atoms: list[Atom] = []
    open_bracket_indices: list[int] = []
    while pending:
        item = pending.popleft()
        if isinstance(item, str) and item in "^_":
            while pending and isinstance(pending[0], str) and pending[0].isspace():
                pending.popleft()
            if not pending:
                raise MathsError(f"nothing follows `{item}`")
            base = atoms.pop() if atoms else Atom("")
            atoms.append(attach_script(base, item, _expand_item(pending.popleft())))
            continue
        for atom in _expand_item(item):
            atoms.append(atom)
            if atom.text in ("(", "[", "{"):
                open_bracket_indices.append(len(atoms) - 1)
            elif atom.text in (")", "]", "}") and open_bracket_indices:
                start = open_bracket_indices.pop()
                inner_text = join_atoms(atoms[start + 1 : -1]).strip()
                atoms[start:] = [Atom(atoms[start].text + inner_text + atom.text, "bracketed")]
    return atoms


def _expand_item(item: Any) -> list[Atom]:
    if isinstance(item, str):
        return [_create_character_atom({"-": "−", "'": "′", "~": " ", "&": " "}.get(item, item))]
    if isinstance(item, latexwalker.LatexGroupNode):
        return _parse_nodes(item.nodelist)
    if isinstance(item, latexwalker.LatexMacroNode):
        return _expand_command(item)
    raise MathsError(f"`{item.latex_verbatim()[:20]}` is not supported")


def _create_character_atom(text: str) -> Atom:
    if TABLE_MARKER_PATTERN.fullmatch(text):
        return Atom(text, "bracketed")
    if text.isspace():
        return Atom(" ", "space")
    if text in symbols.RELATIONS:
        return Atom(text.replace("∣", "|"), "relation")
    if text in symbols.LARGE_OPERATORS:
        return Atom(text, "function")
    return Atom(text, "operator" if text in symbols.OPERATORS else "plain")


def _expand_command(node: Any) -> list[Atom]:
    name = node.macroname
    argument_nodes = node.nodeargd.argnlist if node.nodeargd else []
    if name in _ARGUMENT_SPECS and not (argument_nodes and argument_nodes[-1]):
        raise MathsError(f"`\\{name}` needs an argument in braces")
    if name in symbols.TEXT_COMMANDS:
        text = re.sub(r"\\(\W|_)|[{}]", r"\1", argument_nodes[-1].latex_verbatim())
        if "\\" not in text:
            return [Atom(text, "function" if name == "operatorname" else "plain")]
    arguments = [
        strip_space_atoms(_parse_nodes(getattr(argument_node, "nodelist", [argument_node])))
        for argument_node in argument_nodes
        if argument_node
    ]
    if name in symbols.FRACTION_COMMANDS:
        return [create_fraction(*arguments)]
    if name == "sqrt":
        return [create_root(*arguments)]
    if name in symbols.STACK_COMMANDS:
        return [Atom(f"{join_atoms(arguments[1])}({join_atoms(arguments[0])})", "relation")]
    if name == "binom":
        return [Atom(f"C({join_atoms(arguments[0])}, {join_atoms(arguments[1])})")]
    if name in symbols.ACCENTS:
        return [apply_accent(name, arguments[0])]
    if name in symbols.BRACE_COMMANDS:
        return [Atom(f"[{join_atoms(arguments[0])}]", "bracketed" if name == "boxed" else "braced")]
    if name == "mathbb" and (letter := join_atoms(arguments[0])) in symbols.NUMBER_SETS:
        return [Atom(symbols.NUMBER_SETS[letter])]
    if arguments:
        is_word = name in symbols.TEXT_FONT_COMMANDS and all(
            atom.role == "plain" and not atom.scripts for atom in arguments[-1]
        )
        return [Atom(join_atoms(arguments[-1]))] if is_word else arguments[-1]
    return _expand_symbol(name)


def _expand_symbol(name: str) -> list[Atom]:
    if name in symbols.IGNORED_COMMANDS:
        return []
    if name in symbols.SPACE_COMMANDS:
        return [
            Atom(
                symbols.SPACE_COMMANDS[name],
                "space" if symbols.SPACE_COMMANDS[name] == " " else "break",
            )
        ]
    if name in symbols.FUNCTION_NAMES:
        return [Atom(name, "function")]
    default_symbol = getattr(_get_symbol_table().get_macro_spec(name), "simplify_repl", None)
    symbol = symbols.SYMBOLS.get(name, default_symbol)
    if not isinstance(symbol, str) or len(symbol) != 1:
        raise MathsError(f"`\\{name}` is not a command that drill knows")
    return [_create_character_atom(symbol)]
