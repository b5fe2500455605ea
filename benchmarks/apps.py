"""Every course question in turn: `python -m benchmarks.apps drill`, or `bare` for the peer."""

import sys

from rich.console import Group
from rich.markdown import Markdown
from textual.app import App
from textual.widgets import Static

from drill.core.clock import create_clock
from drill.core.paths import Home
from drill.document.terminal import DocumentRenderable
from drill.study.session import Session
from drill.study.session_queue import QueueEntry
from drill.tui.app import DrillApp
from drill.workspace.workspace import Workspace


class BaselineApp(App):
    """The baseline: a Textual app that only swaps prebuilt Markdown and plots into one Static."""

    def __init__(self, variants):
        super().__init__()
        self.documents = iter(
            [
                (
                    *variant.prompt,
                    *variant.parts[0].prompt,
                    *variant.parts[0].options_document,
                )
                for variant in variants
            ]
        )

    def compose(self):
        yield Static("ready")

    def on_key(self):
        blocks = (
            Markdown(block) if isinstance(block, str) else DocumentRenderable((block,), 10)
            for block in next(self.documents)
        )
        self.query_one(Static).update(Group(*blocks))


if __name__ == "__main__":
    workspace = Workspace(Home.find(), create_clock())
    if sys.argv[1] == "bare":
        BaselineApp(
            [workspace.library.build_variant(name, 1) for name in workspace.library.types]
        ).run()
    else:
        session = Session(workspace, [QueueEntry(name, 1) for name in workspace.library.types])
        for bank in workspace.library.banks.values():
            for lesson, *_ in bank.lessons:
                workspace.log.record_event("lesson", None, {"lesson": lesson})
        DrillApp(workspace, session).run()
