from copy import deepcopy
from random import Random
from statistics import correlation, fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drill.mastery.difficulty import estimate_difficulties
from drill.mastery.model import (
    SECONDS_PER_DAY,
    LearnerModel,
    Observation,
    QuestionFacts,
    compute_probability,
)

QUESTIONS = [
    QuestionFacts("a/q1", "a/one", 0.02, 0),
    QuestionFacts("a/q2", "a/one", 0.25, -2),
    QuestionFacts("a/q3", "a/two", 0.02, 3),
    QuestionFacts("b/q1", "", 0.25, 0),
]
answers = st.tuples(
    st.sampled_from(QUESTIONS),
    st.sampled_from(["pass", "shaky", "miss"]),
    st.sampled_from([0, 30, 3600, SECONDS_PER_DAY, 90 * SECONDS_PER_DAY]),
)


def create_observation(question, grade, time):
    return Observation(question, grade, time, time // SECONDS_PER_DAY + 1)


def predict_all(model, now, day_count):
    time = now + day_count * SECONDS_PER_DAY
    return [model.predict_log_odds([question], now, time)[0] for question in QUESTIONS]


@given(st.lists(answers, min_size=1, max_size=30), st.sampled_from([0, 1, 10, 400]))
def test_no_miss_raises_and_no_correct_answer_lowers_any_prediction(history, day_count):
    model = LearnerModel()
    now = 0
    for question, grade, delay in history:
        now += delay
        before = predict_all(model, now, day_count)
        model.update(create_observation(question, grade, now))
        sign = -1 if grade == "miss" else 1
        after = predict_all(model, now, day_count)
        changes = [sign * (new - old) for old, new in zip(before, after, strict=True)]
        assert min(changes) > 0


@given(st.lists(answers, min_size=1, max_size=30))
def test_an_answered_question_falls_during_an_absence(history):
    model = LearnerModel()
    now = 0
    for question, grade, delay in history:
        now += delay
        model.update(create_observation(question, grade, now))
    times = [now + day_count * SECONDS_PER_DAY for day_count in (0, 1, 30, 400)]
    log_odds = [model.predict_log_odds([question], time, time)[0] for time in times]
    assert log_odds == sorted(set(log_odds), reverse=True)


@given(st.lists(answers, min_size=1, max_size=10))
def test_an_update_returns_the_prediction_that_preceded_it(history):
    model = LearnerModel()
    now = 0
    for question, grade, delay in history:
        now += delay
        expected = deepcopy(model).predict(question, now)
        assert model.update(create_observation(question, grade, now)) == pytest.approx(expected)


def test_a_guessable_or_hinted_answer_is_weaker_evidence():
    def predict_sibling(guess_rate, grade):
        model = LearnerModel()
        model.update(create_observation(QuestionFacts("a/q2", "a/one", guess_rate, 0), grade, 0))
        return model.predict(QUESTIONS[0], 0)

    prior = LearnerModel().predict(QUESTIONS[0], 0)
    assert prior < predict_sibling(0.25, "pass") < predict_sibling(0.02, "pass")
    assert prior < predict_sibling(0.02, "shaky") < predict_sibling(0.02, "pass")


def test_evidence_counts_most_for_the_closest_questions():
    model = LearnerModel()
    model.update(create_observation(QUESTIONS[0], "pass", 0))
    others = [("a/x", "a/one"), ("a/y", "a/two"), ("b/z", "b/one")]
    questions = [QUESTIONS[0], *(QuestionFacts(*ids, 0.02, 0) for ids in others)]
    probabilities = [model.predict(question, SECONDS_PER_DAY) for question in questions]
    assert probabilities == sorted(set(probabilities), reverse=True)


def test_difficulties_allow_for_who_answered():
    rng = Random(0)
    true_difficulties = {f"b/q{index}": rng.gauss(0, 1) for index in range(30)}
    learners = []
    for _ in range(200):
        ability = rng.gauss(0, 1)
        # Only stronger learners reach the last ten questions.
        reached = list(true_difficulties.items())[: 30 if ability > 0 else 20]
        learners.append(
            [
                (
                    QuestionFacts(question, "", 0.02, 0),
                    rng.random() < compute_probability(ability - difficulty, 0.02),
                )
                for question, difficulty in reached
            ]
        )
    estimates = estimate_difficulties(learners)
    errors = [estimates[question] - true_difficulties[question] for question in true_difficulties]
    assert correlation(list(true_difficulties.values()), list(estimates.values())) > 0.95
    # The share of correct answers alone would put those ten about 0.7 too low.
    assert abs(fmean(errors[20:]) - fmean(errors[:20])) < 0.45
