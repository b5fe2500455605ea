"""Identification of the correct choices in a spreadsheet row."""

import re
from collections import Counter
from string import ascii_lowercase

from drill.core.errors import DrillError
from drill.formats.importing.drafts import CannotImportError, DraftCollector
from drill.formats.spreadsheet.columns import CellsByRole, get_first_cell

_KEY_ADVICE = (
    "Say which choice is right: add a `correct` column with its letter, number or text, put `*` "
    "before it, or give --right with `first`, a letter, a number or a column's name."
)


def _interpret_key(key: str, choices: list[str]) -> dict[str, frozenset[int]]:
    """Return the indices in `choices` that `key` denotes in each notation: text, letter and
    number.
    """
    key = key.casefold()
    # Some programs save a column of whole numbers as 2.0.
    if key not in choices and (integer_match := re.fullmatch(r"(\d+)\.0", key)):
        key = integer_match[1]
    indices_by_notation = {
        "text": {index for index, text in enumerate(choices) if key and text.casefold() == key}
    }
    labels = re.findall(r"[^\W_]+", re.sub(r"\b(?:choice|option|answer|and)", "", key))
    if all(len(label) == 1 and label in ascii_lowercase for label in labels):
        indices_by_notation["letter"] = {ascii_lowercase.index(label) for label in labels}
    if all(label.isdecimal() and len(label) < 3 for label in labels) and not re.search(
        r"[-.%]\d|%", key
    ):
        indices_by_notation["number"] = {int(label) - 1 for label in labels}
    nonempty_indices = {index for index, text in enumerate(choices) if text}
    return {
        notation: frozenset(indices)
        for notation, indices in indices_by_notation.items()
        if indices and indices <= nonempty_indices
    }


def _get_key_cell(cells: CellsByRole) -> str:
    return get_first_cell(cells, "right") or get_first_cell(cells, "back")


class KeyReader:
    """A resolver of key cells to choice indices.

    An ambiguous key such as `2`, which may be a position or a choice's text, is read in the
    notation that most rows use.
    """

    def __init__(self, rows: list[CellsByRole], fixed_key: str | None, roles: list[str]) -> None:
        self._fixed_key = "1" if fixed_key and fixed_key.lower() == "first" else fixed_key
        choice_rows = [cells for cells in rows if any(cells.get("choice", ()))]
        if (
            fixed_key
            and choice_rows
            and not any(self._resolve_fixed_key(cells["choice"]) for cells in choice_rows)
        ):
            raise DrillError(f"--right `{fixed_key}` names no column and no choice. {_KEY_ADVICE}")
        has_asterisk = any(
            text.startswith("*") for cells in choice_rows for text in cells["choice"]
        )
        if choice_rows and not (fixed_key or has_asterisk or {"right", "back"} & set(roles)):
            raise DrillError(f"The rows have choices but no key. {_KEY_ADVICE}")
        interpretations = [
            _interpret_key(_get_key_cell(cells), cells["choice"]) for cells in choice_rows
        ]
        self._notation_counts = Counter(
            notation for interpretation in interpretations for notation in interpretation
        )
        if any(
            _get_key_cell(cells) == "0" and not interpretation
            for cells, interpretation in zip(choice_rows, interpretations, strict=True)
        ):
            raise DrillError(
                "A key is 0, so the keys may count from 0. Count from 1, or use letters."
            )

    def _resolve_fixed_key(self, choices: list[str]) -> frozenset[int] | None:
        interpretations = _interpret_key(self._fixed_key or "", choices)
        return interpretations.get("letter") or interpretations.get("number")

    def read_choices(
        self, cells: CellsByRole, collector: DraftCollector
    ) -> tuple[list[str], frozenset[int]]:
        """Return the choices in `cells`, and the indices of the correct ones."""
        choices = cells.get("choice", [])
        key = _get_key_cell(cells)
        if "wrong" in cells:
            return [key or get_first_cell(cells, "choice"), *cells["wrong"]], frozenset([0])
        if self._fixed_key:
            return choices, self._resolve_fixed_key(choices) or frozenset()
        if not key:
            marked_indices = frozenset(
                index for index, text in enumerate(choices) if text.startswith("*")
            )
            return [text.removeprefix("*").strip() for text in choices], marked_indices
        interpretations = _interpret_key(key, choices)
        max_count = max(
            (self._notation_counts[notation] for notation in interpretations), default=0
        )
        candidates = {
            indices
            for notation, indices in interpretations.items()
            if self._notation_counts[notation] == max_count
        }
        if len(candidates) != 1:
            cause = (
                "is both one choice's text and another's place"
                if candidates
                else "names none of its choices"
            )
            raise CannotImportError(f"The key `{key}` {cause}. Give the right choice's letter.")
        indices = candidates.pop()
        if len(set(interpretations.values())) > 1:
            collector.add_note(
                f"The key `{key}` is both one choice's text and another's place. As in the other "
                f"rows, it is taken to mean `{choices[min(indices)]}`."
            )
        return choices, indices


def strip_choice_letters(choices: list[str]) -> list[str]:
    """Remove the labels `A)`, `B)`, … from `choices`, since drill relabels them at each
    presentation.
    """
    label_matches = [re.match(r"\(?([a-zA-Z])[.)] +(?=\S)", text) for text in choices]
    pairs = zip(choices, label_matches, ascii_lowercase, strict=False)
    if all(
        not text or (match and match[1].lower() == expected_letter)
        for text, match, expected_letter in pairs
    ):
        return [
            text[match.end() :] if match else text
            for text, match in zip(choices, label_matches, strict=True)
        ]
    return choices
