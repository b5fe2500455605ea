"""The rules for which actions each phase of a session allows, shared by every front end."""

from enum import Enum, auto
from typing import NamedTuple, assert_never


class Phase(Enum):
    """The state of a session's state machine."""

    LESSON = auto()  # A new lesson is offered, ahead of its question.
    ANSWERING = auto()
    SELF_MARKING = auto()  # An open answer is shown beside the model answer.
    UNSAVED = auto()  # Every part is answered, but saving failed.
    FEEDBACK = auto()
    FINISHED = auto()


class Action(Enum):
    """A learner's action. Each value is its name as used in messages."""

    ANSWER = "answering"
    GIVE_UP = "“I don't know”"
    HINT = "hints"
    SCRATCHPAD = "scratchpad"
    SAVE_DATA = "saving of data"
    PAGE = "pages"
    SKIP = "skipping"
    SUSPEND = "suspending"
    FLAG = "flags"
    STEP_BACK = "going back"
    UNDO = "undo"
    OVERRULE = "“I was right”"
    LESSON = "lessons"
    KNOW = "“I know this”"
    EDIT = "editing"
    CONTINUE = "next question"


class RuleContext(NamedTuple):
    """The facts that the rules depend on. The last answer is the last one recorded."""

    phase: Phase
    remaining_hint_count: int = 0
    answered_part_count: int = 0
    has_data: bool = False
    needs_scratchpad: bool = False
    can_undo: bool = False
    has_answered: bool = False
    is_last_missed: bool = False
    is_last_given_up: bool = False
    has_last_lesson: bool = False
    is_last_declared_known: bool = False


_SELF_MARKING_MESSAGE = "The model answer is showing, so mark your own answer now."


def get_denial_reason(action: Action, context: RuleContext) -> str | None:
    """Return the reason that `action` is denied in `context`, or None if it is allowed."""
    if context.phase is Phase.FINISHED:
        return "The session has ended."
    if context.phase is Phase.UNSAVED:
        return None if action is Action.CONTINUE else "Your answer is not saved yet."
    if context.phase is Phase.LESSON:
        return "Read or skip the lesson first."
    match action:
        case Action.ANSWER | Action.SKIP:
            return _deny_if_answered(context)
        case Action.GIVE_UP | Action.HINT:
            if context.phase is Phase.SELF_MARKING:
                return _SELF_MARKING_MESSAGE
            if action is Action.HINT and not context.remaining_hint_count:
                return "There is no hint left."
            return _deny_if_answered(context)
        case Action.STEP_BACK:
            if not context.answered_part_count:
                return "There is no earlier part to go back to."
            return _deny_if_answered(context)
        case Action.SAVE_DATA:
            return None if context.has_data else "This question has no data to save."
        case Action.SCRATCHPAD | Action.PAGE | Action.SUSPEND | Action.FLAG | Action.EDIT:
            return None
        case Action.CONTINUE:
            return (
                None if context.phase is Phase.FEEDBACK else "Answer or skip this question first."
            )
        case Action.UNDO:
            return None if context.can_undo else "There is nothing to undo."
        case Action.OVERRULE | Action.LESSON | Action.KNOW:
            return _get_last_answer_denial(action, context)
        case _:
            assert_never(action)


def is_relevant(action: Action, context: RuleContext) -> bool:
    """Return whether `action` applies to what is on the screen.

    Plain prompts have no pause at the feedback, so they also take these at the next question.
    """
    if action in (Action.OVERRULE, Action.LESSON, Action.KNOW, Action.EDIT):
        return context.phase is Phase.FEEDBACK
    return action is not Action.SCRATCHPAD or context.needs_scratchpad


def _deny_if_answered(context: RuleContext) -> str | None:
    return "This question has been answered." if context.phase is Phase.FEEDBACK else None


def _get_last_answer_denial(action: Action, context: RuleContext) -> str | None:
    if not context.has_answered:
        return "You have not answered a question yet."
    if action is Action.LESSON:
        return None if context.has_last_lesson else "That question has no lesson."
    if action is Action.KNOW:
        return "You have already marked it as known." if context.is_last_declared_known else None
    if not context.is_last_missed:
        return "Your last answer was not marked wrong."
    if context.is_last_given_up:
        return "You said that you did not know. Undo asks the question again."
    return None
