from contextlib import closing
from random import Random

import pytest

from drill.core.paths import Home
from drill.mastery import tracker
from drill.mastery.model import LearnerModel, QuestionFacts
from drill.progress import history
from drill.progress.events import EventKind
from drill.progress.log import EventLog
from drill.progress.review import Review
from tests.study.course import write_course
from tests.support import create_text_question, export_events, write_bank

QUESTION_IDS = [f"{bank}/q{index}" for bank in "ab" for index in range(3)]


def record_review(log, question, grade):
    review = Review("s", "study", 1, None, 1, 1, 0, "", "text", [], 0, grade, [], [], topic="a/l")
    return log.record_event(EventKind.REVIEW, question, review.to_json())


def read_model(model_tracker):
    model = model_tracker.get_model()
    facts = [QuestionFacts(question, "a/l", 0.02, 0) for question in QUESTION_IDS]
    return [
        model.predict(question, 2e9) for question in facts
    ], model_tracker.get_calibration().bins


def copy_events(source, target):
    target.merge_rows(list(history.select_rows(source.db, "")))


def replay_in_new_home(log, directory):
    with closing(EventLog(Home(directory), log.clock, 4)) as new_log:
        copy_events(log, new_log)
        return read_model(tracker.ModelTracker(new_log))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_checkpoints_give_the_model_of_a_full_replay(tmp_path, calendar, monkeypatch, seed):
    monkeypatch.setattr(tracker, "CHECKPOINT_INTERVAL", 3)
    rng = Random(seed)
    logs = [EventLog(Home(tmp_path / name), calendar, 4) for name in ("laptop", "desktop")]
    trackers = [tracker.ModelTracker(log) for log in logs]
    reviews = [[], []]
    for step in range(150):
        index = rng.randrange(2)
        log = logs[index]
        calendar.advance(hours=rng.choice([0, 1, 30, 30, -20, -100]))
        [action] = rng.choices(
            ["answer", "undo", "overrule", "merge", "rename", "restart"], [12, 1, 1, 2, 1, 2]
        )
        if action == "answer" or not reviews[index]:
            grade = rng.choice(["pass", "shaky", "miss"])
            reviews[index].append(record_review(log, rng.choice(QUESTION_IDS), grade))
        elif action in ("undo", "overrule"):
            target = rng.choice(reviews[index])
            log.record_event(EventKind(action), target.question, {"target": target.id})
        elif action == "merge":
            copy_events(logs[1 - index], log)
        elif action == "rename":
            log.rename_questions(dict([rng.sample(QUESTION_IDS, 2)]))
        else:
            trackers[index].save()
            trackers[index] = tracker.ModelTracker(log)
        if rng.random() < 0.6:
            actual = read_model(trackers[index])
            if step % 3 == 0:
                assert actual == replay_in_new_home(log, tmp_path / str(step))
    copy_events(*logs)
    copy_events(*reversed(logs))
    assert read_model(trackers[0]) == read_model(trackers[1])
    assert all(log.db.fetch_value("select count(*) from model_checkpoints") for log in logs)
    for log in logs:
        log.close()


def test_an_undo_replays_only_from_the_last_valid_checkpoint(workspace, calendar, monkeypatch):
    log = workspace.log
    with log.begin_write():
        for index in range(500):
            calendar.advance(minutes=1)
            last_review = record_review(log, QUESTION_IDS[index % 6], "pass")
    workspace.model_tracker.save()
    updates = []
    monkeypatch.setattr(LearnerModel, "update", lambda self, answer: updates.append(answer) or 0.5)
    tracker.ModelTracker(log).get_model()
    assert updates == []
    log.record_event(EventKind.UNDO, last_review.question, {"target": last_review.id})
    tracker.ModelTracker(log).get_model()
    assert len(updates) == tracker.CHECKPOINT_INTERVAL - 1


def test_an_answer_that_is_rolled_back_leaves_the_model(workspace):
    log = workspace.log
    record_review(log, "a/q0", "pass")
    expected = read_model(tracker.ModelTracker(log))
    with pytest.raises(ZeroDivisionError), log.begin_write():  # noqa: PT012
        record_review(log, "a/q0", "miss")
        assert read_model(workspace.model_tracker) != expected
        raise ZeroDivisionError
    assert read_model(workspace.model_tracker) == expected


@pytest.mark.parametrize("fields", [{"difficulty": 1e300}, {"difficulty": "x", "topic": "\ud800"}])
def test_another_machines_invalid_inputs_are_ignored(workspace, monkeypatch, fields):
    monkeypatch.setattr(tracker, "CHECKPOINT_INTERVAL", 1)
    body = record_review(workspace.log, "a/q0", "miss").body | fields
    workspace.log.record_event(EventKind.REVIEW, "a/q1", body)
    assert 0.02 < read_model(workspace.model_tracker)[0][1] < 0.5


@pytest.mark.slow
def test_grade_returns_and_stores_the_prediction(drill, learner):
    drill("add", write_course())
    predictions = [learner.answer_question(f"b/base{index}")["predicted"] for index in range(3)]
    assert predictions[0] == 0.51
    assert predictions == sorted(set(predictions))
    bodies = [event["body"] for event in export_events(drill)]
    assert [body["predicted"] for body in bodies] == predictions
    assert {body["topic"] for body in bodies} == {"b/base"}


@pytest.mark.slow
def test_a_stated_difficulty_sets_the_first_prediction(drill, learner):
    drill("add", write_bank(create_text_question("q", "difficulty: 1")))
    expected = pytest.approx(0.02 + 0.98 / (1 + 2.71828), abs=1e-4)
    assert learner.get_mastery()["b"]["mastery"] == expected
    assert learner.answer_question("b/q")["predicted"] == expected
    invalid_bank = write_bank(create_text_question("q", "difficulty: 70"), "c")
    assert "difficulty" in drill("check", invalid_bank).out


@pytest.mark.slow
def test_a_renamed_bank_keeps_its_mastery(drill, learner):
    drill("add", write_bank(create_text_question("q")))
    learner.answer_question("b/q")
    expected = learner.get_mastery()["b"]["mastery"]
    drill("remove", "b")
    drill("add", write_bank(create_text_question("r", "was: b/q"), "c"))
    drill("renames", "--accept")
    assert learner.get_mastery()["c"]["mastery"] == expected
