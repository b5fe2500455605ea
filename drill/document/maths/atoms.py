"""The atoms of a line of maths, and the spacing and bracketing rules that join them."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Literal

from drill.document.maths import symbols

_TEXT_OPERATOR_PATTERN = re.compile(r".[+−×*/].| - | (?:and|or|plus|minus|times|per) ")


@dataclass(frozen=True)
class Atom:
    """A unit of rendered maths, whose `role` determines its spacing and brackets.

    A "bracketed" atom is self-delimiting; a "root" or "fraction" has no right delimiter. A "braced"
    atom is under or over a brace, so its script is a label. A "named" atom starts with a word, as
    bar(xy) does, and needs a space before it.
    """

    text: str
    role: Literal[
        "plain",
        "bracketed",
        "braced",
        "named",
        "root",
        "fraction",
        "function",
        "operator",
        "relation",
        "space",
        "break",
    ] = "plain"
    # The operators, `^` and `_`, of the scripts attached to the atom.
    scripts: str = ""


def create_fraction(numerator: list[Atom], denominator: list[Atom]) -> Atom:
    """Create the atom `numerator`/`denominator`, with brackets where they are needed."""
    numerator_text = (
        join_atoms(numerator)
        if all(map(_is_single_factor, numerator))
        else _format_operand(numerator)
    )
    denominator_text = _format_operand(denominator)
    slash = " / " if " " in numerator_text + denominator_text else "/"
    return Atom(numerator_text + slash + denominator_text, "fraction")


def create_root(*arguments: list[Atom]) -> Atom:
    """Create a root atom from `arguments`: an optional degree, then the radicand."""
    *degree, radicand = arguments
    # √x² could be read as either root or square first.
    radicand_text = (
        f"({join_atoms(radicand)})"
        if len(radicand) == 1 and "^" in radicand[0].scripts
        else _format_operand(radicand)
    )
    degree_text = attach_script(Atom(""), "^", degree[0]).text if degree else ""
    if degree_text.startswith("^"):
        return Atom(f"({join_atoms(radicand)})^(1/{_format_operand(degree[0])})", scripts="^")
    return Atom(f"{degree_text}√{radicand_text}", "root")


def apply_accent(name: str, atoms: list[Atom]) -> Atom:
    """Apply the accent `name` to `atoms`: a combining mark on one letter, else a function call."""
    combining_mark, function_name = symbols.ACCENTS[name]
    text = join_atoms(atoms)
    if not text.strip():
        return Atom("____" if name == "underline" else f" {combining_mark}")
    # A combining mark would be ambiguous on an atom with a superscript, but not with a subscript.
    is_single_atom = len(atoms) == 1 and atoms[0].role in ("plain", "function")
    is_symbol = is_single_atom and "^" not in atoms[0].scripts and text[0].isalnum()
    # A hat on the first letter of a word, as in ŜE, is conventional. A bar there would denote the
    # mean of that letter.
    is_multi_character = re.match(r".[A-Za-z0-9.]", text) and function_name != "hat"
    if is_symbol and not is_multi_character and " " not in text.strip():
        return replace(
            atoms[0], text=unicodedata.normalize("NFC", text[0] + combining_mark + text[1:])
        )
    return Atom(f"{function_name}({text})", "named")


def _is_single_factor(atom: Atom) -> bool:
    """Return whether `atom` is a single factor, which needs no brackets in a numerator."""
    is_one_factor = atom.role in ("plain", "bracketed", "braced", "named", "root", "space")
    return (is_one_factor and not _is_text_expression(atom)) or atom.text.startswith("∑")


def _is_text_expression(atom: Atom) -> bool:
    r"""Return whether `atom` is text that contains an operator, such as \text{hits + misses}."""
    return (
        atom.role == "plain" and not atom.scripts and bool(_TEXT_OPERATOR_PATTERN.search(atom.text))
    )


def strip_space_atoms(atoms: list[Atom]) -> list[Atom]:
    """Return `atoms` without leading and trailing spaces."""
    non_space_indices = [index for index, atom in enumerate(atoms) if atom.role != "space"]
    return atoms[non_space_indices[0] : non_space_indices[-1] + 1] if non_space_indices else []


def _format_operand(atoms: list[Atom]) -> str:
    """Join `atoms`, in brackets unless they form a single operand."""
    is_single_operand = (
        len(atoms) == 1 and atoms[0].role != "fraction" and not _is_text_expression(atoms[0])
    )
    return join_atoms(atoms) if is_single_operand else f"({join_atoms(atoms)})"


def attach_script(base: Atom, operator: str, script: list[Atom]) -> Atom:
    """Attach `script` to `base`, as a superscript if `operator` is `^` or a subscript if `_`."""
    script_characters = symbols.SCRIPT_CHARACTERS[operator]
    script = strip_space_atoms(script)
    if base.role == "braced":
        return Atom(f"[{join_atoms(script)}: {base.text[1:]}", "bracketed")
    if base.role in ("fraction", "root") or operator in base.scripts:
        base = Atom(f"({join_atoms([base])})")
    base = replace(base, scripts=base.scripts + operator)
    # Spaces inside words are kept.
    text = "".join(join_atoms([atom]).strip() for atom in script)
    if any(atom.role not in ("plain", "space") for atom in script):
        text = join_atoms(script).replace(" ", "")
    if all(character in script_characters for character in text):
        return replace(
            base, text=base.text + "".join(script_characters[character] for character in text)
        )
    can_omit_brackets = text.isalnum() if operator == "_" else len(text) == 1
    can_omit_brackets = can_omit_brackets or (
        len(script) == 1 and script[0].role in ("plain", "bracketed")
    )
    # σ_x² is the square of σ_x, so a script with scripts of its own needs brackets.
    if " " in text or any(atom.scripts for atom in script):
        can_omit_brackets = False
    # A script without brackets has no visible end, so it needs a separator after it.
    return replace(
        base, text=base.text + operator + (f"{text}\0" if can_omit_brackets else f"({text})")
    )


def join_atoms(atoms: list[Atom]) -> str:
    """Join `atoms` into text, adding the spaces and brackets that their roles require."""
    non_space_indices = [index for index, atom in enumerate(atoms) if atom.role != "space"]
    fragments = [atom.text for atom in atoms]
    for rank, index in enumerate(non_space_indices):
        atom = atoms[index]
        previous_atom = atoms[non_space_indices[rank - 1]] if rank else None
        next_atom = (
            atoms[non_space_indices[rank + 1]] if rank + 1 < len(non_space_indices) else None
        )
        follows_term = previous_atom is not None and _is_term(previous_atom)
        precedes_term = next_atom is not None and (
            _is_term(next_atom) or next_atom.role == "function"
        )
        if atom.role == "relation" or (atom.role == "operator" and follows_term):
            fragments[index] = f"\0 {atom.text} \0" if previous_atom else f"{atom.text} \0"
        elif atom.role == "fraction" and previous_atom and _is_mixed_number(previous_atom, atom):
            fragments[index] = f"\0 {atom.text}"
        elif atom.role == "fraction" and (_is_binding_numerator(previous_atom) or precedes_term):
            fragments[index] = f"({atom.text})"
        elif atom.role == "root":
            if next_atom and next_atom.text == "!":
                fragments[index] = f"({atom.text})"
            elif next_atom and precedes_term and next_atom.text not in ("/", "|"):
                fragments[index] += "\0 · \0"
            # The degree of ³√x would read as a power of what comes before it.
            if follows_term and not atom.text.startswith("√"):
                fragments[index] = "\0 · \0" + fragments[index]
        elif atom.role == "named" and follows_term and previous_atom and previous_atom.text != "/":
            fragments[index] = "\0 " + fragments[index]
        elif atom.role == "function":
            if follows_term:
                fragments[index] = "\0 " + fragments[index]
            if next_atom is not None and next_atom.role != "bracketed":
                fragments[index] += " \0"
    # A NUL marks where spaces collapse to one, or where one is needed before a letter or digit.
    text = re.sub(
        r"[ \0]*\0[ \0]*", lambda match: " " if " " in match[0] else "\0", "".join(fragments)
    )
    return re.sub(r"\0(?=[^\W²³¹⁰-ₜ])", " ", text).replace("\0", "")


def _is_mixed_number(integer_atom: Atom, fraction_atom: Atom) -> bool:
    """Return whether the atoms form a mixed number such as 2½, which is not 2(1/2)."""
    return integer_atom.text.isdecimal() and bool(re.fullmatch(r"\d+/\d+", fraction_atom.text))


def _is_term(atom: Atom) -> bool:
    return (
        atom.role not in ("operator", "relation", "function", "break") and atom.text not in ",;:.(["
    )


def _is_binding_numerator(atom: Atom | None) -> bool:
    """Return whether `atom` would bind to only the numerator of a following fraction."""
    return atom is not None and (_is_term(atom) or atom.text == "÷" or atom.role == "function")
