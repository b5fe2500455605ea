"""A small course of text questions, whose right answer is always `a`."""

from datetime import date, timedelta

from tests.support import create_text_question, write_bank

LESSONS = {"base": "", "middle": "base", "top": "middle", "side": "base"}


def write_course(name="b", questions_per_lesson=3, lessons=LESSONS, extra_yaml=""):
    """Write the bank `name`. `lessons` maps each lesson id to its prerequisites."""
    questions = [
        create_text_question(f"{lesson}{index}", f"lesson: {lesson}, tags: t-{lesson}")
        for lesson in lessons
        for index in range(questions_per_lesson)
    ]
    lessons_yaml = "".join(
        f"\n  - {{id: {lesson}, title: The {lesson}, text: Words, needs: [{needs}]}}"
        for lesson, needs in lessons.items()
    )
    return write_bank("\n".join(questions), name, f"{extra_yaml}\nlessons:{lessons_yaml}")


class CliLearner:
    """A driver that studies through the command line, on a simulated date."""

    def __init__(self, drill, monkeypatch):
        self.drill = drill
        self._monkeypatch = monkeypatch
        drill("remove", "course")
        self.set_day(0)

    def set_day(self, day_offset):
        self._monkeypatch.setenv("DRILL_NOW", f"{date(2027, 3, 1) + timedelta(day_offset)}T09:00")

    @property
    def queue(self):
        return self.drill("due", "--json").rows[0]["queue"]

    def answer_question(self, question, response="a"):
        result = self.drill("grade", question, "--seed", 1, "--record", "--json", "--", response)
        return result.rows[0]

    def complete_plan(self):
        questions = self.queue
        for question in questions:
            self.answer_question(question)
        return questions

    def get_mastery(self, *topics):
        return {row["lesson"]: row for row in self.drill("mastery", *topics, "--json").rows}

    @property
    def states(self):
        return {name: row["state"] for name, row in self.get_mastery().items()}
