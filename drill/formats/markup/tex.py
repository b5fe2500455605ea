"""Normalisation of TeX to the commands that drill renders, by expanding macros and synonyms."""

import re
from collections import deque
from itertools import groupby
from typing import NamedTuple

from drill.document.maths.latex import MathsError

_TOKEN = re.compile(r"\\(?:begin|end)\{[\w*]+\}|\\[a-zA-Z]+|\\.|#\d|.", re.DOTALL)
_MAX_TOKEN_COUNT = 50_000
_COMMAND_DEFINERS = {r"\newcommand", r"\renewcommand", r"\providecommand"}
_DEFINERS = {*_COMMAND_DEFINERS, r"\DeclareMathOperator", r"\def", r"\gdef", r"\let"}
MACRO_DEFINITION = re.compile("(?:" + "|".join(map(re.escape, sorted(_DEFINERS))) + ")(?![a-zA-Z])")
_INFIX_TO_PREFIX = {r"\choose": r"\binom", r"\over": r"\frac"}
_CELL_DELIMITERS = ("&", "\\\\", r"\begin{", r"\end{")
_SYNONYMS = r"""
    \def\dbinom{\binom} \def\tbinom{\binom} \def\cfrac{\frac} \def\nicefrac{\frac}
    \def\mathds{\mathbb} \def\mathbbm{\mathbb} \def\Bbb{\mathbb} \def\bold{\mathbf}
    \def\emph{\textit} \def\hbox{\text} \def\textnormal{\text} \def\overrightarrow{\vec}
    \def\mathop#1{{#1}} \def\mathord#1{{#1}} \def\mathrel#1{#1} \def\mathbin#1{#1}
    \def\ensuremath#1{#1} \def\textcolor#1#2{{#2}} \def\color#1{} \def\label#1{}
    \def\require#1{} \def\notag{} \def\tag#1{\quad(\text{#1})} \def\vphantom#1{}
    \def\phantom#1{\ } \def\hphantom#1{\ } \def\hspace#1{\ } \def\enspace{\ } \def\thinspace{\,}
    \def\cr{\\} \def\newline{\\} \def\coloneqq{:=} \def\bmod{\operatorname{mod}}
    \def\pmod#1{\ (\operatorname{mod} #1)} \def\xrightarrow#1{\overset{#1}{\to}}
    \def\underset#1#2{{#2}_{#1}} \def\normalsize{} \def\footnotesize{} \def\LARGE{} \def\huge{}
"""


class _Macro(NamedTuple):
    """A TeX macro. `default_argument` is the value of its first argument, if that is optional."""

    body: list[str]
    argument_count: int = 0
    default_argument: list[str] | None = None


def _skip_spaces(tokens: deque[str]) -> None:
    while tokens and tokens[0].isspace():
        tokens.popleft()


def _consume_token(tokens: deque[str], expected: str) -> bool:
    _skip_spaces(tokens)
    is_next = bool(tokens) and tokens[0] == expected
    if is_next:
        tokens.popleft()
    return is_next


def _read_until(tokens: deque[str], terminator: str) -> list[str]:
    consumed_tokens: list[str] = []
    depth = 0
    while tokens:
        token = tokens.popleft()
        if token == terminator and not depth:
            return consumed_tokens
        depth += {"{": 1, "}": -1}.get(token, 0)
        consumed_tokens.append(token)
    raise MathsError("a brace or an argument is missing")


def _read_argument(tokens: deque[str]) -> list[str]:
    if _consume_token(tokens, "{"):
        return _read_until(tokens, "}")
    if not tokens:
        raise MathsError("a brace or an argument is missing")
    return [tokens.popleft()]


def _read_optional_argument(tokens: deque[str]) -> list[str] | None:
    return _read_until(tokens, "]") if _consume_token(tokens, "[") else None


def _parse_definition(definer: str, tokens: deque[str]) -> tuple[str, _Macro]:
    _consume_token(tokens, "*")
    name = "".join(_read_argument(tokens)).strip()
    if definer == r"\DeclareMathOperator":
        return name, _Macro([r"\operatorname", "{", *_read_argument(tokens), "}"])
    if definer == r"\let":
        _consume_token(tokens, "=")
        return name, _Macro(_read_argument(tokens))
    if definer in _COMMAND_DEFINERS:
        argument_count = "".join(_read_optional_argument(tokens) or "0").strip()
        if not re.fullmatch("[0-9]", argument_count):
            raise MathsError(f"`{name}` needs 0 to 9 arguments")
        default = _read_optional_argument(tokens)
        return name, _Macro(_read_argument(tokens), int(argument_count), default)
    parameters = "".join(_read_until(tokens, "{")).strip()
    if not re.fullmatch(r"(#\d)*", parameters):
        raise MathsError(f"`{name}` has marks between its arguments")
    return name, _Macro(_read_until(tokens, "}"), parameters.count("#"))


def _expand_macro(macro: _Macro, tokens: deque[str]) -> list[str]:
    arguments = []
    if macro.default_argument is not None:
        optional_argument = _read_optional_argument(tokens)
        arguments.append(macro.default_argument if optional_argument is None else optional_argument)
    while len(arguments) < macro.argument_count:
        arguments.append(_read_argument(tokens))
    values = {f"#{number}": value for number, value in enumerate(arguments, 1)}
    if sum(len(values.get(token, "x")) for token in macro.body) > _MAX_TOKEN_COUNT:
        raise MathsError("its macros expand without end")
    return [expanded_token for token in macro.body for expanded_token in values.get(token, [token])]


def _rewrite_infix_commands(tokens: list[str]) -> list[str]:
    r"""Rewrite `{n \choose 2}` as `{\binom{n}{2}}`.

    An infix command spans its whole group or cell.
    """

    def rewrite_group(group: list[str]) -> list[str]:
        cells = groupby(group, lambda token: token.startswith(_CELL_DELIMITERS))
        return [token for _, cell in cells for token in rewrite_cell(list(cell))]

    def rewrite_cell(group: list[str]) -> list[str]:
        index = next(
            (index for index, token in enumerate(group) if token in _INFIX_TO_PREFIX), None
        )
        if index is None:
            return group
        return [
            _INFIX_TO_PREFIX[group[index]],
            "{",
            *group[:index],
            "}",
            "{",
            *group[index + 1 :],
            "}",
        ]

    groups: list[list[str]] = [[]]
    for index, token in enumerate(tokens):
        if token in ("}", r"\right") and len(groups) > 1:
            inner_tokens = rewrite_group(groups.pop())
            groups[-1] += inner_tokens
        groups[-1].append(token)
        if token == "{" or tokens[index - 1 : index] == [r"\left"]:
            groups.append([])
    if len(groups) > 1:
        raise MathsError("a brace or an argument is missing")
    return rewrite_group(groups[0])


def _join_tokens(tokens: list[str]) -> str:
    fragments = []
    for token, next_token in zip(tokens, [*tokens, ""][1:], strict=True):
        needs_space = re.fullmatch(r"\\[a-zA-Z]+", token) and re.match("[a-zA-Z]", next_token)
        fragments.append(f"{token} " if needs_space else token)
    return "".join(fragments)


def has_balanced_braces(latex: str) -> bool:
    """Return whether `latex` has equal numbers of unescaped `{` and `}`."""
    tokens = _TOKEN.findall(latex)
    return tokens.count("{") == tokens.count("}")


class MacroTable:
    """The macros of one file. A later definition replaces an earlier one."""

    def __init__(self) -> None:
        self._macros_by_name: dict[str, _Macro] = {}
        self.expand_macros(_SYNONYMS)

    def expand_macros(self, latex: str) -> str:
        """Return `latex` with its macros expanded, and register and remove its definitions."""
        latex = re.sub(r"\\(?:begin|end) *\{(?:equation\*?|displaymath|math)\}", "", latex)
        latex = latex.replace("{eqnarray}", "{eqnarray*}").replace(r"\hspace*", r"\hspace")
        pending_tokens = deque(_TOKEN.findall(latex))
        output_tokens = []
        added_token_count = 0
        while pending_tokens:
            token = pending_tokens.popleft()
            if token in _DEFINERS:
                name, macro = _parse_definition(token, pending_tokens)
                self._macros_by_name[name] = macro
            elif token in self._macros_by_name:
                replacement = _expand_macro(self._macros_by_name[token], pending_tokens)
                added_token_count += len(replacement) + 1
                if added_token_count > _MAX_TOKEN_COUNT:
                    raise MathsError("its macros expand without end")
                pending_tokens.extendleft(reversed(replacement))
            else:
                output_tokens.append(token)
        return _join_tokens(
            _rewrite_infix_commands(output_tokens)
            if _INFIX_TO_PREFIX.keys() & output_tokens
            else output_tokens
        ).strip()


def is_only_definitions(latex: str) -> bool:
    """Return whether `latex` defines macros and renders nothing."""
    try:
        return bool(MACRO_DEFINITION.search(latex)) and not MacroTable().expand_macros(latex)
    except MathsError:
        return False
