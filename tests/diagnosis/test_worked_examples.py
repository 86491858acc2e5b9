"""The literature's numbers, through the engine."""

from pathlib import Path

import numpy as np
import pytest
import yaml

import asknext
from asknext import information
from asknext.criteria import formulas
from asknext.hyperparameters import LIKELIHOOD_FLOOR
from asknext.policies.active_inference import infer_precision, policy_value

EXAMPLES = yaml.safe_load(Path(__file__).with_name("worked_examples.yaml").read_text())

# With hypotheses a surprise is the change of belief, so a coin's toss earns 0 and not −log P.
NOISY = {
    ("rare-impossible-and-noise-questions", figure): np.array([1, 1, 1, 0, 1])
    for figure in ("yes-surprise", "sn_yes", "expected_sn_yes_only")
}


class Figures:
    """An example's figures, a question each unless they say otherwise."""

    def __init__(self, example, written, moment_of):
        self.example, self.moment_of = example, moment_of
        self.document = written(example["likelihood"], example["prior"], example.get("payoffs"))
        self.moment = moment_of(self.document)
        self.belief = self.moment.wave.belief

    def __getitem__(self, name):
        return getattr(self, name)() if hasattr(self, name) else self.gain(name)

    def gain(self, criterion):
        return self.moment_of(self.document, criterion=criterion).gain[0]

    def expected_utility(self):  # a decision each
        return self.moment.pool.hypotheses.payoffs @ self.belief.probabilities[0]

    def meu_before(self):
        return asknext.Assistant(self.document).start().view().decision.expected_payoff

    def meu_after(self):
        return self.meu_before() + self.gain("value-of-information")

    def impact_sum(self):
        return self.gain("impact") * len(self.example["prior"])

    def p_yes(self):
        return self.moment.predicted[0, :, 0]

    def answer_entropy(self):
        return information.entropy(self.moment.predicted[0])

    def sn_yes(self):
        return self.gain("yes-surprise") * list(self.example["utility"].values())

    def expected_sn_yes_only(self):
        gain = self.moment_of(self.document | {"settings": {"insight": "yes-only"}}).gain[0]
        return gain * list(self.example["utility"].values())

    def posterior(self):
        questions, answers = np.indices(self.moment.predicted.shape[1:])
        after = self.belief[0 * answers.ravel()].update(questions.reshape(-1, 1), answers.reshape(-1, 1))
        return after.probabilities.reshape(*answers.shape, -1)

    def probability_of_certainty(self):
        return (self.moment.predicted[0] * (self.posterior().max(axis=2) > 1 - 5 * LIKELIHOOD_FLOOR)).sum(
            axis=1
        )

    def log10_diagnosticity(self):
        def expected_log_ratio(joint):
            with np.errstate(divide="ignore"):
                logs = np.log10(joint / joint.sum(axis=2, keepdims=True))
            return (joint.sum(axis=1) * abs(logs[:, 0] - logs[:, 1])).sum(axis=1)

        return self.belief.measure(expected_log_ratio)[0]


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_worked_example(name, written, moment_of):
    example = EXAMPLES[name]
    figures = Figures(example, written, moment_of)
    for kind, tolerance in (("exact", 1e-6), ("printed", example.get("tolerance"))):
        for figure, expected in example.get(kind, {}).items():
            expected = np.array(list(expected.values())) if isinstance(expected, dict) else expected
            expected = expected * NOISY.get((name, figure), 1)
            assert figures[figure] == pytest.approx(expected, abs=tolerance), figure


def test_without_hypotheses_every_yes_has_its_surprisal(moment_of):
    example = EXAMPLES["rare-impossible-and-noise-questions"]["exact"]
    document = {"questions": [{"text": name, "p_yes": p_yes} for name, p_yes in example["p_yes"].items()]}
    literal = moment_of(document, criterion="yes-surprise").gain[0]
    assert literal == pytest.approx(list(example["yes-surprise"].values()), abs=1e-6)
    yes_only = moment_of(document | {"settings": {"insight": "yes-only"}}).gain[0]
    assert yes_only[:4] == pytest.approx(list(example["expected_sn_yes_only"].values())[:4], abs=1e-6)


@pytest.mark.parametrize(("question", "bits"), [("six", np.log2(6)), ("even", 1), ("integer", 0)])
def test_a_yes_about_a_fair_die_earns_its_bits(written, question, bits):
    session = asknext.Assistant(written(EXAMPLES["fair-die"]["likelihood"])).start()
    session.answer(question, "yes", useful=True)
    assert session.insight == pytest.approx(bits, abs=1e-12)


@pytest.mark.parametrize(
    ("p_yes", "source", "summed"),
    [(1 / 8, 3, 4.348515546), (1 / np.e, 4.245902763, 7.592239557), (1 / 2, 4, 8)],
)
def test_source_entropy_of_eight_questions(p_yes, source, summed):
    """Siregar (2021), equations 4–6: 1/n is the maximum only if the probabilities must sum to 1."""
    assert information.source_entropy(np.full(8, p_yes)) == pytest.approx(source)
    assert information.entropy(np.tile([p_yes, 1 - p_yes], (8, 1))).sum() == pytest.approx(summed)


@pytest.mark.parametrize(
    ("order", "degree", "peaked", "two_leaders"),
    [
        (1, 1, 1.227529411, 0.94444261),
        (0, 1, 1.609437912, 1.609437912),
        (2, 1, 0.916290732, 0.814185509),
        (2, 2, 0.6, 0.557),
        (np.inf, 2, 0.4, 0.53),
        (0, 0, 4, 4),
        (1, 2, 0.706984395, 0.611103722),
        (0.5, 1.5, 1.01937121, 0.886038998),
        (10, 1.9, 0.44444444, 0.551407192),
    ],
)
def test_sharma_mittal_entropies(order, degree, peaked, two_leaders):
    """The family of Crupi, Nelson, Meder, Cevolani and Tentori (2018). A probability of 0 never counts."""
    beliefs = np.array([[0.6, 0.1, 0.1, 0.1, 0.1, 0], [0.47, 0.47, 0.02, 0.02, 0.02, 0]])
    assert information.entropy(beliefs) == pytest.approx([1.770950594, 1.362542669])
    assert formulas.sharma_mittal_entropy(beliefs, order, degree) == pytest.approx([peaked, two_leaders])


def test_margin_variance_and_entropy_disagree(written, moment_of):
    """The criteria of active learning in Nakamura (2021)."""
    predicted = np.array([[0.5, 0.5, 0], [0.4, 0.3, 0.3], [0.9, 0.05, 0.05]])
    assert formulas.margin(predicted) == pytest.approx([0, 0.1, 0.85])
    assert formulas.variance(predicted, np.array(3)) == pytest.approx([0.055555556, 0.002222222, 0.160555556])
    assert information.entropy(predicted) == pytest.approx([1, 1.570950594, 0.568995594])
    document = written({f"q{at}": [row] for at, row in enumerate(predicted.tolist())})
    assert (-moment_of(document, criterion="margin").gain[0]).argsort().tolist() == [0, 1, 2]
    assert (-moment_of(document, criterion="variance").gain[0]).argsort().tolist() == [1, 0, 2]


def test_curiosity_about_a_lottery(written, moment_of):
    """Van Lieshout et al. (2018), as equation 7 of Nakamura (2021)."""
    moment = moment_of(written({"red": [1, 0]}, [0.25, 0.75], {"play": [90, 10]}), criterion="curiosity")
    assert moment.information.item() == pytest.approx(0.811278124)
    assert moment.gain.item() == pytest.approx(64.902249957)


@pytest.mark.parametrize(
    ("goal", "utilities", "values", "precision", "choices"),
    [
        (
            [0.98, 0.01, 0.01],
            [-0.020202707, -0.937196203, -3.076847693],
            [-0.020202707, -0.298164343, -1.978235404],
            7.618661347,
            [0.89261097, 0.107388733, 2.97e-07],
        ),
        (
            [1 / 3] * 3,
            [-1.098612289] * 3,
            [-1.098612289, -0.459580429, 0],
            7.905012508,
            [0.000164796, 0.025751884, 0.97408332],
        ),
    ],
)
def test_a_sharp_goal_exploits_and_a_flat_one_explores(goal, utilities, values, precision, choices):
    """Schwartenbeck et al. (2013), equations 1–2, with the precision of Friston et al. (2013)."""
    entropy, utility = policy_value(np.array([[1, 0, 0], [0.8, 0.1, 0.1], [1 / 3] * 3]), np.log(goal))
    assert entropy == pytest.approx([0, 0.63903186, 1.098612289])
    assert utility == pytest.approx(utilities)
    assert entropy + utility == pytest.approx(values, abs=1e-6)
    inferred, chances = infer_precision((entropy + utility)[np.newaxis], shape=8, rate=1)
    assert [*inferred, *chances[0]] == pytest.approx([precision, *choices], abs=1e-6)
