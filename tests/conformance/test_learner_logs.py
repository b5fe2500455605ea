"""The learner model on the test learners of three public logs."""

import pytest

from tests.learner_logs import DIRECTORY, estimate_from_class, load_log, score_model

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not DIRECTORY.is_dir(), reason="the public learner logs are not present"),
]


@pytest.mark.parametrize(
    ("name", "max_log_loss"),
    [("statistics_cloze", 0.53), ("forget_se", 0.66), ("anki_one_learner", 0.48)],
)
def test_predictions_for_a_learner_alone(name, max_log_loss):
    score = score_model(load_log(name)[1])
    assert score.log_loss < max_log_loss
    assert score.calibration_error < 0.055


@pytest.mark.parametrize(("name", "max_log_loss"), [("statistics_cloze", 0.5), ("forget_se", 0.59)])
def test_predictions_with_a_class_of_30(name, max_log_loss):
    training, test = load_log(name)
    difficulties = estimate_from_class(training[:30])
    assert score_model(test, difficulties=difficulties).log_loss < max_log_loss
