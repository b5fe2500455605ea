"""A headless driver that presses the app's keys and reads its screen."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from drill.study.session import Session
from drill.study.session_queue import QueueEntry
from drill.tui.app import DrillApp


class AppDriver:
    """A wrapper around Textual's `Pilot` that waits for the app after each input."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def submit_text(self, text):
        await self.press(*text, "enter")

    async def press_without_waiting(self, *keys):
        """Post all `keys` at once, as they arrive over a slow connection."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.press()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.press()

    async def click(self, text):
        """Click the first occurrence of `text` on the screen."""
        await self.wait_for_text(text)
        row = next(index for index, row in enumerate(self.rows) if text in row.text)
        await self.pilot.click(offset=(self.rows[row].text.index(text), row))
        await self.press()

    @property
    def rows(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(row.text for row in self.rows)

    async def wait_for_text(self, *texts):
        """Wait until all `texts` are on the screen, and fail after about 10 seconds."""
        for _ in range(400):
            if all(text in self.text for text in texts):
                return
            await asyncio.sleep(0.025)
        pytest.fail(f"{texts} are not on the screen:\n{self.text}")


@asynccontextmanager
async def run_app(app, size=(80, 24)):
    """Run `app` headless at `size`, and yield its driver."""
    async with app.run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield AppDriver(pilot)


def run_study_app(workspace, *questions, size=(80, 24)):
    """Run the app on a session of `questions`, each with seed 1."""
    return run_app(
        DrillApp(
            workspace, Session(workspace, [QueueEntry(question, 1) for question in questions])
        ),
        size,
    )
