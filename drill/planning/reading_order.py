"""The reading order of lessons."""

from drill.workspace.workspace import Workspace


def list_lessons(workspace: Workspace) -> list[str]:
    """Return the ids of the lessons in use, in reading order."""
    return [lesson.id for bank in workspace.library.banks.values() for lesson in bank.lessons]


def find_next_lesson(workspace: Workspace, topic: str | None = None) -> str | None:
    """Return the first lesson of `topic`, or else the first lesson that has not been offered."""
    if topic:
        lessons = workspace.library.select_lessons([topic])
        return next((lesson.id for lesson in lessons if lesson.has_text), None)
    lesson_ids = list_lessons(workspace)
    offered_ids = workspace.log.find_seen_lessons()
    unread_ids = [lesson_id for lesson_id in lesson_ids if lesson_id not in offered_ids]
    return next(iter(unread_ids or lesson_ids), None)
