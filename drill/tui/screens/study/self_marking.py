"""Self-marking of an open answer, by selecting the model answer's points or else a grade."""

from string import ascii_lowercase

from drill.core.grades import GRADE_LABELS
from drill.questions.types import OpenPart
from drill.tui.widgets.answer import AnswerArea

_GRADE_BY_KEY = {"1": "miss", "2": "shaky", "3": "pass"}
_LABEL_BY_KEY = {"1": "I missed it", "2": "Partly right", "3": "Right"}
_POINT_KEYS = f"123456789{ascii_lowercase}"
_NO_POINTS_KEY = "0"


class SelfMarkingInput:
    """The choices with which a learner marks an open part."""

    def __init__(self, part: OpenPart) -> None:
        self._part = part
        self._has_checkboxes = 0 < len(part.points) <= len(_POINT_KEYS)

    @property
    def instruction(self) -> str:
        if self._has_checkboxes:
            return "Tick the points that you made, or 0 for none. Then press Enter."
        return "Mark your own answer: 1, 2 or 3."

    def show_options(self, area: AnswerArea) -> None:
        """Show the part's points in `area`, or the three grades if it has none or too many."""
        if self._has_checkboxes:
            points = dict(zip(_POINT_KEYS, self._part.points, strict=False))
            area.show_choices(
                points | {_NO_POINTS_KEY: "*None of these*"},
                self._format_grade_preview,
                is_multiple=True,
            )
        else:
            area.show_choices(
                _LABEL_BY_KEY, lambda selection: self.instruction, should_auto_submit=True
            )

    def _format_grade_preview(self, selection: str) -> str:
        if not selection:
            return self.instruction
        point_count = len(set(selection.split(",")) - {_NO_POINTS_KEY})
        grade = GRADE_LABELS[self._part.compute_grade(point_count)][2:].lower()
        return f"{point_count} of {len(self._part.points)} points: {grade}. Enter records it."

    def to_response(self, selection: str) -> str:
        """Convert the comma-separated keys in `selection` to the response that the part accepts."""
        if not self._has_checkboxes:
            return _GRADE_BY_KEY[selection]
        letters = [letter for letter in selection.split(",") if letter != _NO_POINTS_KEY]
        return ",".join(str(_POINT_KEYS.index(letter) + 1) for letter in letters) or "none"
