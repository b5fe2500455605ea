"""After any order of answers, syncs and harmless edits, the learner and the gradebook agree."""

import shutil
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drill.core.paths import Home
from drill.progress import history
from drill.progress.exports import iter_export_lines
from drill.reports.classroom.coverage import Coverage
from drill.reports.classroom.gradebook import build_gradebook
from drill.reports.classroom.learners import Classroom, read_class
from drill.reports.classroom.regrading import Regrader
from drill.study.assignments import AssignmentSession
from drill.workspace.assignment_status import list_assignments, open_assignment
from drill.workspace.export import open_export_selection
from tests.support import FakeClock, create_text_question, open_workspace, write_bank

pytestmark = pytest.mark.slow

MACHINE_INDICES = st.integers(0, 1)
STEPS = st.one_of(
    st.tuples(st.just("answer"), MACHINE_INDICES, st.lists(st.sampled_from("az"), max_size=3)),
    st.tuples(st.just("sync"), MACHINE_INDICES),
    st.tuples(st.just("wait")),
    st.tuples(
        st.just("edit"),
        st.sampled_from(["respell", "reorder", "retitle", "rename", "move", "grow", "course"]),
    ),
)


class CourseDirectory:
    """A course whose edits change neither its questions' meaning nor its points."""

    def __init__(self, directory, minutes):
        self.directory = directory
        self.file = directory / "hw.yaml"
        self.minutes = minutes
        self.edits = []
        self.former_ids = {}
        directory.mkdir()
        self.write_files()

    def write_files(self):
        count = self.edits.count
        bank = f"bank{count('move')}"
        lines = []
        for name in ["fixed", *(f"pick{index}" for index in range(3 + count("grow")))]:
            short_id = f"{name}-{count('rename')}"
            known_ids = self.former_ids.setdefault(name, {})
            known_ids[f"{bank}/{short_id}"] = None
            former_ids_text = ", ".join(list(known_ids)[:-1])
            tags = "tags: pool, " if name != "fixed" else ""
            lines.append(create_text_question(short_id, f"{tags}was: [{former_ids_text}]"))
        for file in self.directory.glob("bank*.yaml"):
            file.unlink()
        write_bank("\n".join(lines), bank, directory=self.directory)
        fixed_id = f"{bank + '/' if count('respell') % 2 else ''}fixed-{count('rename')}"
        items = [f"{{question: {fixed_id}, points: 3}}", "{pick: 2, from: pool, points: 2}"]
        items = ", ".join(reversed(items) if count("reorder") % 2 else items)
        limit = f"minutes: {self.minutes}" if self.minutes else ""
        self.file.write_text(
            f"assignment: hw\ntitle: HW {count('retitle')}\n{limit}\nquestions: [{items}]"
        )
        if count("course"):
            (self.directory / "course.toml").write_text('id = "stats"')


def sync_logs(source, target):
    target.log.merge_rows(list(history.select_rows(source.log.db, history.REPLAY_ORDER_SQL)))


def get_gradebook_score(learner, instructor, course):
    file = course.directory.parent / "export.jsonl"
    with open_export_selection(learner, ["hw"]) as selection:
        file.write_text("".join(iter_export_lines(selection.log.db, "Me", ["id"], ["hw"])))
    instructor.reload_banks()
    assignment = open_assignment(instructor, course.file)
    regrader = Regrader(instructor.library, instructor.library.banks, should_force=True)
    classroom = Classroom(Coverage(assignment=assignment, renames=assignment.renames), regrader)
    assert read_class([file], [classroom], None, lambda done_count, total: None) == []
    return build_gradebook(classroom).scores[0]


@pytest.fixture(scope="module")
def index_file(tmp_path_factory):
    """An index of the built-in banks, which each home would otherwise build for itself."""
    home = Home(tmp_path_factory.mktemp("template"))
    open_workspace(home, FakeClock()).close()
    return home.index


def open_home(directory, index_file, calendar):
    home = Home(directory)
    home.create()
    shutil.copy(index_file, home.index)
    return closing(open_workspace(home, calendar))


@settings(max_examples=max(40, settings().max_examples // 20))
@given(st.lists(STEPS, max_size=10), st.sampled_from([None, 30]))
def test_the_learner_and_the_gradebook_show_the_same_score(index_file, steps, minutes):
    calendar = FakeClock()
    with TemporaryDirectory() as name, ExitStack() as stack:
        course = CourseDirectory(Path(name, "course"), minutes)
        *machines, instructor = [
            stack.enter_context(open_home(Path(name, home), index_file, calendar))
            for home in ("laptop", "desktop", "instructor")
        ]
        for index, machine in enumerate(machines):
            machine.rng = Random(index)
            machine.log.db.fetch_value("pragma synchronous = off")
            machine.update_settings(added=(str(course.directory),))
        displayed_points = []
        for action, *arguments in [*steps, ("sync", 1), ("answer", 0, "aaa")]:
            calendar.advance(minutes=40 if action == "wait" else 1)
            if action == "edit":
                course.edits += arguments
                course.write_files()
            elif action == "sync":
                sync_logs(machines[arguments[0]], machines[1 - arguments[0]])
            elif action == "answer":
                machines[arguments[0]].reload_banks()
                session = AssignmentSession(machines[arguments[0]], course.file)
                session.advance()
                for answer in arguments[1][: len(session.queue)]:
                    session.submit(answer)
                if not session.is_practice and not session.can_resume:
                    displayed_points.append(session.score.points)
        machines[0].use_assignment_banks(None)
        [row] = list_assignments(machines[0])
        score = get_gradebook_score(machines[0], instructor, course)
        assert row.status == f"done, {score.points:g} of 7 points"
        assert score.points >= max(displayed_points, default=0) or "lower than" in score.warning
        if not minutes:
            assert score.points == displayed_points[0]
