"""Inference with lapses, echoes and blanks, against Bayes' rule written out for one session."""

from dataclasses import replace

import numpy as np
import pytest

import asknext
from asknext import hyperparameters as hp
from asknext.diagnosis.evidence import SideInformation, with_side_information
from asknext.diagnosis.mixture.belief import MixtureBelief
from asknext.diagnosis.mixture.components import Components
from asknext.diagnosis.mixture.lapses import LIVE_LAPSES
from asknext.diagnosis.mixture.near_duplicates import NearDuplicates

UNKNOWN, SKIPPED = -1, -2
LAPSES, SHARES, FLOOR = np.array([[0.02], [0.2]]), np.array([[0.75], [0.25]]), 0.001
SESSIONS = [
    [(0, 0), (1, 1), (2, 0), (3, UNKNOWN)],
    [(3, 1), (1, 0), (4, SKIPPED), (0, 0)],
    [(0, UNKNOWN), (2, 1), (3, 0), (5, 0)],
    [(1, UNKNOWN), (0, 1), (4, 1), (2, UNKNOWN)],
]


def mixture(memory=1.0):
    """Three causes in five components. Question 1 is question 0 turned round, and nothing is known of 5."""
    rng = np.random.default_rng(0)
    yes = rng.random((5, 6))
    yes[0, 2], yes[:, 5] = 0, 0.5
    sides = np.array([[1, -1, 0, 0, 0, 0], [-1, 1, 0, 0, 0, 0]], np.int8)
    echoes = 0.9 * np.array([0 * sides, sides == 1, sides == -1])
    return Components(
        likelihood=np.stack([yes, 1 - yes], axis=1),
        weight=np.array([1.0, 2, 3, 4, 5]),
        hypothesis=np.array([0, 0, 1, 1, 2]),
        described=np.arange(6) < 5,
        guess=np.full((2, 6), 0.5),
        lapses=LIVE_LAPSES,
        near_duplicates=NearDuplicates(np.array([1, 1, 0, 0, 0, 0]), sides, echoes),
        missing_rates=rng.random((5, 6)) / 2,
        memory=memory,
    )


class PlainBelief:
    """Its tables are (types of respondent, components)."""

    def __init__(self, parts, turns):
        self.parts, self.heard = parts, 0
        prior = parts.weight / parts.weight.sum()
        ratio, blanks = 1.0, 1.0
        for question, answer in turns:
            missing = parts.missing_rates[:, question]
            if answer != SKIPPED:
                blanks *= (missing if answer == UNKNOWN else 1 - missing) + 0.02
            if answer >= 0 and parts.described[question]:
                echo = 0.75 * self.echo(question)
                unlisted = (prior @ parts.likelihood[:, answer, question] + 0.5) / 2
                unlisted = echo[answer] + (1 - echo.sum()) * unlisted
                ratio = ratio**parts.memory * self.chances(question, answer, FLOOR) / unlisted
                self.heard = parts.near_duplicates.sides[answer, question] or self.heard
        joint = SHARES * prior * ratio
        self.bayes_factor, self.posterior = joint.sum(), joint / joint.sum()
        self.probabilities = self.by_cause(self.posterior)
        self.answerable = (
            1 - 0.98 * (joint * blanks).sum(axis=0) @ parts.missing_rates / (joint * blanks).sum()
        )

    def echo(self, question):
        return self.parts.near_duplicates.echoes[self.heard, :, question]

    def chances(self, question, answer, floor=0.0):
        own, echo = np.maximum(self.parts.likelihood[:, answer, question], floor), self.echo(question)
        return (1 - LAPSES) * [echo[answer] + (1 - echo.sum()) * own, own] + LAPSES * 0.5

    def by_cause(self, table):
        return np.bincount(self.parts.hypothesis, table.sum(axis=0))

    def next_answer(self, question):
        """Each answer's probability, and its surprise."""
        joint = np.array([self.by_cause(self.posterior * self.chances(question, each)) for each in (0, 1)])
        after = joint / joint.sum(axis=1, keepdims=True)
        return joint.sum(axis=1), (after * np.log2(after / self.probabilities)).sum(axis=1)


def wave_after(parts, at_a_time=4):
    belief, turns = MixtureBelief.start(parts, len(SESSIONS)), np.array(SESSIONS)
    for first in range(0, 4, at_a_time):
        belief = belief.update(*turns[:, first : first + at_a_time].transpose(2, 0, 1))
    return belief


@pytest.mark.parametrize(("memory", "at_a_time"), [(1.0, 4), (0.7, 2), (0.7, 1), (1.0, 1)])
def test_beliefs_and_gains_follow_bayes_rule(memory, at_a_time):
    parts = mixture(memory)
    wave = wave_after(parts, at_a_time)
    for row, turns in enumerate(SESSIONS):
        plain = PlainBelief(parts, turns)
        assert wave.probabilities[row] == pytest.approx(plain.probabilities)
        assert wave.answerable[row] == pytest.approx(plain.answerable)
        for question, answerable in enumerate(plain.answerable):
            chances, bits = plain.next_answer(question)
            assert wave.predicted[row, question] == pytest.approx(chances)
            assert wave.information_gain[row, question] == pytest.approx(
                answerable * chances @ bits, abs=1e-9
            )
            assert wave.surprise_of(np.ones(6, int))[row, question] == pytest.approx(bits[1], abs=1e-9)
            found = np.array(wave.surprises(np.full(4, question)))[:, row]
            assert found == pytest.approx(np.array([answerable * chances, bits]), abs=1e-9)


@pytest.mark.parametrize("margin", [0.999, 1.001])
def test_nothing_fits_from_the_odds_at_which_an_unlisted_cause_wins(monkeypatch, margin):
    parts = mixture()
    for row, turns in enumerate(SESSIONS):
        monkeypatch.setattr(hp, "MISFIT_ODDS", margin / PlainBelief(parts, turns).bayes_factor)
        assert wave_after(parts).nothing_fits[row] == (margin < 1)
        assert wave_after(parts).weigh(np.full((4, 3), -5.0)).nothing_fits[row] == (margin < 1)


def test_component_gain_is_what_an_answer_tells_of_the_component():
    def entropy(yes):
        return -yes * np.log2(yes) - (1 - yes) * np.log2(1 - yes)

    parts = replace(mixture(), near_duplicates=None)
    belief, prior = MixtureBelief.start(parts, 1), parts.weight / 15
    expected = entropy(belief.predicted[0, 3, 0]) - prior @ entropy(parts.likelihood[:, 0, 3])
    assert belief.component_gain[0, 3] == pytest.approx(expected)


@pytest.mark.parametrize(("likelihood", "prior"), [([1, 0], [1, 0]), ([0, 0], [1, 1])])
def test_an_impossible_answer_fits_nothing_only_if_no_live_cause_allows_it(
    written, moment_of, monkeypatch, likelihood, prior
):
    monkeypatch.setattr(hp, "MISFIT_ODDS", 1e9)
    belief = moment_of(written({"q": likelihood}, prior)).model.start_belief(2)
    belief = belief.update(np.array([[0], [0]]), np.array([[0], [1]]))
    assert belief.nothing_fits.tolist() == [likelihood[0] == 0, likelihood[0] == 1]
    assert belief.is_confident(0.5).tolist() == (~belief.nothing_fits).tolist()


def test_a_contradiction_is_forgotten_with_the_rest_of_the_evidence(written, moment_of, monkeypatch):
    monkeypatch.setattr(hp, "MISFIT_ODDS", 1e9)
    belief = moment_of(written({"never": [0, 0], "q": [0.6, 0.4]}, memory=0.6)).model.start_belief(1)
    found = []
    for question in 0, 1, 1:
        belief = belief.update(np.array([[question]]), np.array([[0]]))
        found.append(belief.nothing_fits[0])
    assert found == [True, True, False]


def test_a_probability_that_equals_the_confidence_is_enough(written, moment_of):
    for share in range(51, 100):
        belief = moment_of(written({"q": [0.6, 0.4]}, [share, 100 - share])).model.start_belief(1)
        assert belief.is_confident(share / 100)[0]
        assert not belief.is_confident(share / 100 + 0.001)[0]


@pytest.mark.parametrize(
    ("reading", "left", "prior", "helps"),
    [
        (0.6, 1, [1, 1], True),  # 0.029 bits
        (0.55, 30, [1, 1], False),  # 0.0072 bits each, and 0.22 in all
        (0.55, 40, [1, 1], True),
        (0.7, 1, [99, 1], True),  # 0.005 bits, of the 0.08 that are left
        (0.55, 1, [99, 1], False),
        (0.55, 30, [99, 1], False),
        (0.55, 90, [99, 1], True),
        (0.6, 1, [1] * 8, True),  # the bar does not rise past one bit of doubt
        (0.9, 0, [1, 1], False),
    ],
)
def test_slight_gains_are_judged_against_the_doubt_that_is_left(
    written, moment_of, reading, left, prior, helps
):
    row = [reading, 1 - reading] * (len(prior) // 2)
    belief = moment_of(written({f"q{n}": row for n in range(90)}, prior)).model.start_belief(1)
    assert belief.can_help(np.arange(90)[np.newaxis] < left).tolist() == [helps]


@pytest.mark.parametrize(
    ("weight", "remaining", "helps"),
    [
        ([100, 1, 0.011], [True, True], True),
        ([100, 1, 0.009], [True, True], False),
        ([100, 1, 0.011], [True, False], False),
        ([100, 0, 0], [True, True], False),
    ],
)
def test_with_cases_a_question_helps_while_components_that_matter_differ_on_it(weight, remaining, helps):
    yes = np.array([[0.5, 0.6], [0.5, 0.6], [0.5, 0.4]])
    likelihood, guess = np.stack([yes, 1 - yes], axis=1), np.full((2, 2), 0.5)
    parts = Components(
        likelihood, np.array(weight, float), np.arange(3), np.ones(2, bool), guess, LIVE_LAPSES
    )
    assert MixtureBelief.start(parts, 1).can_help(np.array([remaining])).tolist() == [helps]


def test_ruling_out_a_cause_shares_its_probability_among_the_rest(written, believed):
    session = asknext.Assistant(written({"q": [0.9, 0.5, 0.1]}, [5, 3, 2])).start()
    session.change(ruled_out=["h0"])
    assert believed(session) == pytest.approx({"h0": 0, "h1": 0.6, "h2": 0.4})


def test_if_every_cause_is_ruled_out_none_is(written, moment_of):
    model = moment_of(written({"q": [0.9, 0.1]}, [3, 1])).model
    side = SideInformation(ruled_out=[["h0", "h1"], ["h0"]])
    belief = with_side_information(model.start_belief(2), model.pool.belief_model, side)
    assert belief.probabilities == pytest.approx(np.array([[0.75, 0.25], [0, 1]]))


def test_a_question_that_tells_nothing_has_exactly_no_gain_so_that_it_ties(written, moment_of):
    rows = {f"q{n}": [n / 40] * 3 for n in range(40)}
    belief = moment_of(written(rows, [1, 2, 4])).model.start_belief(1)
    assert not belief.information_gain.any()
    assert not belief.component_gain.any()
    assert not belief.surprises(np.arange(40))[1].any()


def test_an_answer_that_p_yes_calls_impossible_moves_nothing(written, believed):
    document = written({"q": [0.9, 0.1]})
    document["questions"].append({"id": "never", "text": "Never?", "p_yes": 0})
    assert believed(document, q=True, never=True) == pytest.approx({"h0": 0.9, "h1": 0.1})


def test_a_question_whose_answer_will_be_an_echo_has_no_negative_gain():
    belief = MixtureBelief.start(mixture(), 1).update(np.array([[0]]), np.array([[0]]))
    assert belief.component_gain[0, 1] == 0


def test_hypotheses_with_no_questions_yet_can_be_measured_and_concluded(believed):
    assistant = asknext.Assistant({"hypotheses": [{"id": "a"}, {"id": "b"}]})
    session = assistant.start(criterion="impact")
    assert session.suggestions() == []
    session.conclude("a")
    assert believed(assistant) == pytest.approx({"a": 2 / 3, "b": 1 / 3})
