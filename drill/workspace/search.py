"""The learner's search of their questions, by words and by schedule state."""

from collections.abc import Callable, Iterable

from drill.progress import queries
from drill.workspace.workspace import Workspace


def search_questions(workspace: Workspace, query: str) -> list[str]:
    """Return the questions that match every word and every `is:` filter in `query`."""
    log = workspace.log
    library = workspace.library
    filters: dict[str, Callable[[], Iterable[str]]] = {
        "is:due": lambda: queries.list_due(log.db, log.today),
        "is:new": lambda: set(library.types).difference(queries.list_studied_or_suspended(log.db)),
        "is:weak": lambda: queries.list_weak_questions(log.db),
        "is:suspended": lambda: queries.list_suspended(log.db),
    }
    terms = query.lower().split()
    matches = library.search([term for term in terms if term not in filters])
    for name in filters.keys() & terms:
        filter_matches = set(filters[name]())
        matches = [question for question in matches if question in filter_matches]
    return matches
