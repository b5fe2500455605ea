"""The learner model: the probability that one learner answers one question correctly at one time.

It is a logistic model. The log odds are the sum of an effect for the learner, the bank, the lesson
and the question, and of three terms from the question's history: memory, recency and absence. Each
answer updates the effects and the weights by an extended Kalman filter with a diagonal covariance.
No feature is negative, so a miss lowers every coefficient and a correct answer raises every one.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from math import log1p, sqrt, tanh
from typing import NamedTuple

from drill.core.grades import Grade
from drill.core.ids import get_bank_id

SECONDS_PER_DAY = 86_400

# The prior variances and the time scales were chosen on the public logs' training learners.
LEARNER_VARIANCE = 0.55
BANK_VARIANCE = 0.3
LESSON_VARIANCE = 0.2
QUESTION_VARIANCE = 0.8
MEMORY_VARIANCE = 0.55
RECENCY_VARIANCE = 0.12
# Each update adds this variance, so that the model follows a learner who changes.
PROCESS_VARIANCE = 0.0005
STRENGTH_DECAY = 0.9
RECENCY_SECONDS = 330
# The logs are too short to measure a long absence, so these two are set by hand.
ABSENCE_WEIGHT = 0.3
ABSENCE_DAYS = 30
# A correct answer that needed help counts for half.
_EVIDENCE_BY_GRADE = {"pass": 1.0, "shaky": 0.5, "miss": 1.0}

# A question's key is its id. The other keys start with a space, which no id has.
_LEARNER_KEY = " learner"
_MEMORY_KEY = " memory"
_RECENCY_KEY = " recency"


class Weights(NamedTuple):
    """The starting weights, as `python -m benchmarks.learner_model` fits them."""

    memory: float = 0.96
    recency: float = 2.13


class QuestionFacts(NamedTuple):
    """The model's inputs for one question. `lesson` is empty if it has none.

    `difficulty` is in log odds. It is the prior, which the learner's own answers then revise.
    """

    id: str
    lesson: str
    guess_rate: float
    difficulty: float


class Observation(NamedTuple):
    """One answer. `time` is in seconds, and `day` is the ordinal of the study day."""

    question: QuestionFacts
    grade: Grade
    time: float
    day: int


@dataclass(slots=True)
class Effect:
    """A coefficient's posterior. The fields after `variance` are the history of a question.

    `strength` is a decayed count of correct answers. `memory_time` is the time of the last correct
    answer or, if there is none, of the first answer. The fields map to the columns of
    `model_effects` by position.
    """

    mean: float
    variance: float
    answer_count: int = 0
    strength: float = 0.0
    correct_day_count: int = 0
    last_correct_day: int = 0
    memory_time: float = 0.0
    last_time: float = 0.0


type EffectLoader = Callable[[Collection[str]], Mapping[str, Effect]]


def _get_bank_key(question: str) -> str:
    return f" {get_bank_id(question)}/"


def compute_probability(log_odds: float, guess_rate: float) -> float:
    """Return the probability of a correct answer, which is a guess if it is not known."""
    return guess_rate + (1 - guess_rate) * (1 + tanh(log_odds / 2)) / 2


def compute_score(log_odds: float, guess_rate: float, *, is_correct: bool) -> tuple[float, float]:
    """Return the gradient of an answer's log likelihood at `log_odds`, and its information."""
    known = compute_probability(log_odds, 0)
    probability = max(guess_rate + (1 - guess_rate) * known, 1e-12)
    ratio = known / probability
    return ratio * (is_correct - probability), ratio * known * (1 - probability)


def _compute_memory_terms(effect: Effect, time: float) -> tuple[float, float]:
    """Return the memory feature of a question's `effect` at `time`, and its absence penalty."""
    days = max(time - effect.memory_time, 0) / SECONDS_PER_DAY
    half_life_days = (1 + effect.correct_day_count) ** 2
    memory = log1p(effect.strength) / (1 + days / half_life_days)
    return memory, ABSENCE_WEIGHT * log1p(days / ABSENCE_DAYS)


def _add_to_history(effect: Effect, grade: Grade, time: float, day: int) -> None:
    effect.answer_count += 1
    effect.last_time = time
    evidence = _EVIDENCE_BY_GRADE[grade]
    effect.strength *= 1 - evidence * (1 - STRENGTH_DECAY)
    if grade != "miss":
        effect.strength += evidence
        effect.memory_time = time
        effect.correct_day_count += day > effect.last_correct_day
        effect.last_correct_day = max(day, effect.last_correct_day)


def _update_effects(terms: list[tuple[Effect, float]], gradient: float, information: float) -> None:
    """Apply the Kalman update to each effect in `terms`, which pairs it with its feature."""
    scale = 1 + information * sum([effect.variance * x * x for effect, x in terms])
    for effect, x in terms:
        gain = effect.variance * x
        effect.mean += gain * gradient / scale
        effect.variance += PROCESS_VARIANCE * x * x - gain * gain * information / scale


class LearnerModel:
    """One learner's effects. Those that are not in memory are read with `load_effects`.

    `changed_keys` collects the keys of the effects that have been updated.
    """

    def __init__(
        self, weights: Weights | None = None, load_effects: EffectLoader = lambda keys: {}
    ) -> None:
        weights = weights or Weights()
        self.effects: dict[str, Effect | None] = {}
        self.changed_keys: set[str] = set()
        self._load_effects = load_effects
        self._learner = self._get_shared_effect(_LEARNER_KEY, 0, LEARNER_VARIANCE)
        self._memory = self._get_shared_effect(_MEMORY_KEY, weights.memory, MEMORY_VARIANCE)
        self._recency = self._get_shared_effect(_RECENCY_KEY, weights.recency, RECENCY_VARIANCE)

    def preload(self, keys: Iterable[str]) -> None:
        """Read the effects of `keys` with one query."""
        if missing_keys := [key for key in keys if key not in self.effects]:
            self.effects |= dict.fromkeys(missing_keys)
            self.effects |= self._load_effects(missing_keys)

    def find_effect(self, key: str) -> Effect | None:
        """Return the effect of `key`, or None if it is a question that has no answer."""
        if key not in self.effects:
            self.preload([key])
        return self.effects[key]

    def _get_shared_effect(self, key: str, mean: float, variance: float) -> Effect:
        effect = self.find_effect(key)
        if effect is None:
            effect = Effect(mean, variance)
            self.effects[key] = effect
        return effect

    def _get_topic_effects(self, question: QuestionFacts) -> dict[str, Effect]:
        """Return the effects of the learner, and of the bank and lesson of `question`, by key."""
        bank_key = _get_bank_key(question.id)
        effects = {
            _LEARNER_KEY: self._learner,
            bank_key: self._get_shared_effect(bank_key, 0, BANK_VARIANCE),
        }
        if question.lesson:
            lesson_key = f" {question.lesson}"
            effects[lesson_key] = self._get_shared_effect(lesson_key, 0, LESSON_VARIANCE)
        return effects

    def _compute_topic_mean(self, question: QuestionFacts) -> float:
        return sum(effect.mean for effect in self._get_topic_effects(question).values())

    def _get_question_effect(self, question: QuestionFacts, now: float) -> Effect:
        return self.find_effect(question.id) or Effect(
            -question.difficulty, QUESTION_VARIANCE, memory_time=now
        )

    def _compute_log_odds(self, topic_mean: float, effect: Effect, time: float) -> float:
        memory, absence = _compute_memory_terms(effect, time)
        return topic_mean + effect.mean + self._memory.mean * memory - absence

    def _compute_recency(self, effect: Effect, time: float) -> float:
        if not effect.answer_count:
            return 0
        return 1 / (1 + max(time - effect.last_time, 0) / RECENCY_SECONDS)

    def predict(self, question: QuestionFacts, time: float) -> float:
        """Return the probability of a correct answer to `question` at `time`."""
        [log_odds] = self.predict_log_odds([question], time, time)
        recency = self._compute_recency(self._get_question_effect(question, time), time)
        return compute_probability(log_odds + self._recency.mean * recency, question.guess_rate)

    def predict_log_odds(
        self, questions: list[QuestionFacts], now: float, time: float
    ) -> list[float]:
        """Return the log odds at `time` of `questions`, which are of one lesson.

        They omit recency, the advantage of having seen an answer in the last few minutes. The
        absence from an unanswered question starts at `now`.
        """
        self.preload([question.id for question in questions])
        topic_mean = self._compute_topic_mean(questions[0]) if questions else 0
        return [
            self._compute_log_odds(topic_mean, self._get_question_effect(question, now), time)
            for question in questions
        ]

    def compute_standard_error(self, question: QuestionFacts) -> float:
        """Return the standard error of the log odds that `question` shares with its lesson."""
        return sqrt(sum(effect.variance for effect in self._get_topic_effects(question).values()))

    def iter_best_case(self, question: QuestionFacts, now: float, time: float) -> Iterator[float]:
        """Yield the probability at `time` after 0, 1, 2… more days with a correct answer.

        Only the question's own effect changes, and the last answer is on the day before `time`.
        """
        effect = copy(self._get_question_effect(question, now))
        topic_mean = self._compute_topic_mean(question)
        while True:
            log_odds = self._compute_log_odds(topic_mean, effect, time)
            yield compute_probability(log_odds, question.guess_rate)
            score = compute_score(log_odds, question.guess_rate, is_correct=True)
            _update_effects([(effect, 1)], *score)
            answer_time = max(now, time - SECONDS_PER_DAY)
            _add_to_history(effect, "pass", answer_time, effect.last_correct_day + 1)

    def update(self, observation: Observation) -> float:
        """Learn from `observation`, and return the probability that was predicted for it."""
        question, grade, time, day = observation
        effect = self._get_question_effect(question, time)
        self.effects[question.id] = effect
        topic_by_key = self._get_topic_effects(question)
        topics = topic_by_key.values()
        recency = self._compute_recency(effect, time)
        log_odds = self._compute_log_odds(sum([topic.mean for topic in topics]), effect, time)
        log_odds += self._recency.mean * recency
        gradient, information = compute_score(
            log_odds, question.guess_rate, is_correct=grade != "miss"
        )
        terms: list[tuple[Effect, float]] = [(topic, 1) for topic in topics]
        memory, _ = _compute_memory_terms(effect, time)
        terms += [(effect, 1), (self._memory, memory), (self._recency, recency)]
        evidence = _EVIDENCE_BY_GRADE[grade]
        _update_effects(terms, gradient * evidence, information * evidence)
        # A negative weight would make a correct answer lower the prediction.
        self._memory.mean = max(self._memory.mean, 0)
        _add_to_history(effect, grade, time, day)
        self.changed_keys.update(topic_by_key, (question.id, _MEMORY_KEY, _RECENCY_KEY))
        return compute_probability(log_odds, question.guess_rate)

    def rename_question(self, old_id: str, new_id: str) -> None:
        """Move the effect of `old_id` to `new_id`, unless that has more answers of its own."""
        old_effect = self.find_effect(old_id)
        if old_effect is None or old_id == new_id:
            return
        new_effect = self.find_effect(new_id)
        if new_effect is None or new_effect.answer_count <= old_effect.answer_count:
            self.effects[new_id] = old_effect
        self.effects[old_id] = None
        self.changed_keys |= {old_id, new_id}
        # A renamed bank keeps its effect. Only a bank with no answers still has the prior variance.
        old_bank = self._get_shared_effect(_get_bank_key(old_id), 0, BANK_VARIANCE)
        new_bank_key = _get_bank_key(new_id)
        if self._get_shared_effect(new_bank_key, 0, BANK_VARIANCE).variance == BANK_VARIANCE:
            self.effects[new_bank_key] = copy(old_bank)
            self.changed_keys.add(new_bank_key)
