"""The study screen's bindings. Each has a plain letter, since terminals intercept many keys."""

from textual.binding import Binding

from drill.study.rules import Action
from drill.study.session import Session
from drill.tui.screens.base import HELP_BINDING

# The letters b and f are left free: Alt with them moves by a word.
BINDINGS = [
    Binding("enter", "submit_answer", "Answer"),
    Binding("enter", "evaluate_formula", "Evaluate"),
    Binding("enter,space", "advance_session", "Next"),
    Binding("n,ctrl+n", "give_up", "I don't know"),
    Binding("h,ctrl+t", "show_hint", "Hint"),
    Binding("c,ctrl+r", "open_scratchpad", "Scratchpad"),
    Binding("ctrl+r", "focus_answer", "To the answer"),
    Binding("r", "overrule_mark", "I was right"),
    Binding("l,ctrl+l", "open_lesson", "Lesson"),
    Binding("k", "mark_question_known", "I know this"),
    Binding("w", "mark_lesson_known", "I know the lesson", show=False),
    Binding("g", "open_prerequisite", "Study what it needs", show=False),
    Binding("u,ctrl+z", "undo", "Undo", show=False),
    Binding("s", "skip_question", "Skip", show=False),
    Binding("p", "open_python", "Open Python", show=False),
    Binding("d,ctrl+s", "save_data", "Save the data as CSV", show=False),
    Binding("v,f2", "open_in_browser", "View in the browser", show=False),
    Binding("z,ctrl+o", "suspend_question", "Suspend", show=False),
    Binding("x,ctrl+f", "flag_question", "Flag for the author", show=False),
    Binding("e", "edit_question", "Edit this question", show=False),
    Binding("a", "app.add_card", "Add a card of my own", show=False),
    Binding("escape", "close_scratchpad", "Leave the scratchpad"),
    Binding("escape", "open_menu", "Menu"),
    Binding(HELP_BINDING.key, HELP_BINDING.action, HELP_BINDING.description, show=False),
]

# The session action that must be available for each screen action to be enabled.
_SESSION_ACTIONS = {
    "submit_answer": Action.ANSWER,
    "give_up": Action.GIVE_UP,
    "show_hint": Action.HINT,
    "open_scratchpad": Action.SCRATCHPAD,
    "open_python": Action.SCRATCHPAD,
    "save_data": Action.SAVE_DATA,
    "overrule_mark": Action.OVERRULE,
    "open_lesson": Action.LESSON,
    "mark_question_known": Action.KNOW,
    "mark_lesson_known": Action.KNOW,
    "open_in_browser": Action.PAGE,
    "skip_question": Action.SKIP,
    "suspend_question": Action.SUSPEND,
    "flag_question": Action.FLAG,
    "advance_session": Action.CONTINUE,
    "undo": Action.UNDO,
    "edit_question": Action.EDIT,
}


def is_action_allowed(session: Session, action: str) -> bool:
    """Return whether `session` allows `action`. The screen also checks which widget has focus."""
    if action in _SESSION_ACTIONS:
        return session.is_offered(_SESSION_ACTIONS[action])
    return session.presentation is not None
