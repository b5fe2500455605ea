"""A process that answers in a loop, and prints each event's id once it is committed."""

import sys
from itertools import islice, repeat

from drill.core.clock import create_clock
from drill.core.paths import Home
from drill.workspace.workspace import Workspace
from tests.support import CHOICE, EXAMPLE, review_question


def write_answers(acknowledge, count=None):
    workspace = Workspace(Home.find(), create_clock(), [EXAMPLE])
    for question in islice(repeat(CHOICE), count):
        acknowledge(review_question(workspace, question).event_id)


if __name__ == "__main__":
    write_answers(print, int(sys.argv[1]))
