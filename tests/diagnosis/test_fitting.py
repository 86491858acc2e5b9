"""Each step from cases to components, against its formula."""

import math
from itertools import product

import numpy as np
import pytest

import asknext
from asknext import hyperparameters as hp
from asknext.diagnosis.mixture import (
    clusters,
    cross_validation,
    feature_selection,
    fit,
    missingness,
    near_duplicates,
)
from asknext.diagnosis.mixture.cases import Cases
from asknext.diagnosis.mixture.smoothing import leave_one_out_pseudo_counts
from asknext.pools.revisions import revise
from asknext.pools.spec import PoolSpec
from asknext.pools.validation import convert
from asknext.state.pool import Pool


def components_of(document):
    return Pool.of(convert(document, PoolSpec)).belief_model.fitted.components


def best_pseudo_count(counts, overall):
    """Take each case out in turn, and predict it from the rest. counts: (hypotheses, answers)."""

    def score(m):
        chances = [
            (row[answer] - 1 + m * overall[answer]) / (sum(row) - 1 + m)
            for row in counts
            for answer in range(len(row))
            for _ in range(int(row[answer]))
        ]
        return sum(map(math.log, chances)) - hp.SMOOTHING_PENALTY * math.log(m) ** 2

    return max(hp.SMOOTHINGS, key=score)


def random_cases(size, questions, seed=0, blank=0.15):
    """Three causes and three answers. Later questions tell less, and each odd one often copies the last."""
    rng = np.random.default_rng(seed)
    causes, answers = rng.integers(3, size=size), rng.integers(3, size=(size, questions))
    answers = np.where(rng.random(answers.shape) < np.linspace(0.5, 0, questions), causes[:, None], answers)
    answers[:, 1::2] = np.where(rng.random((size, questions // 2)) < 0.6, answers[:, ::2], answers[:, 1::2])
    return Cases(causes, np.where(rng.random(answers.shape) < blank, -1, answers).astype(np.int8))


def test_smoothing_is_the_amount_that_best_predicts_each_case_from_the_others():
    counts = random_cases(60, 30).counts(4, 3)
    overall = (counts.sum(axis=0) + 1) / (counts.sum(axis=(0, 1)) + 3)
    expected = [best_pseudo_count(counts[..., at], overall[:, at]) for at in range(30)]
    assert leave_one_out_pseudo_counts(counts, overall).tolist() == expected
    assert len(set(expected)) > 3


def test_a_causes_average_is_smoothed_hard_where_causes_differ_only_by_chance(tabled):
    yeses = {"telling": [10, 0, 10, 0], "idle": [6, 4, 5, 6]}
    columns = {name: (np.arange(10) < np.c_[row]).ravel() for name, row in yeses.items()}
    document = tabled(np.repeat(range(4), 10), columns)
    document["questions"][1]["p_yes"] = 0.9
    parts, chosen = components_of(document), []
    for at, (row, p_yes) in enumerate(zip(yeses.values(), (0.5, 0.9), strict=True)):
        overall = (sum(row) + (p_yes + 0.5) / 2) / 41
        m = best_pseudo_count([[yes, 10 - yes] for yes in row], [overall, 1 - overall])
        assert parts.likelihood[parts.starts, 0, at] == pytest.approx(
            (np.array(row) + m * overall) / (10 + m)
        )
        chosen.append(m)
    assert chosen[0] < 1 < chosen[1]


def test_an_authors_likelihood_is_worth_ten_cases_and_the_priors_twenty(written):
    document = written({"q": [0.9, 0.2]}, [3, 1])
    del document["questions"][0]["likelihood"]["h1"]  # so p_yes stands in
    parts = components_of(
        document | {"cases": [{"hypothesis": name, "answers": {"q": False}} for name in ("h0", "h1")]}
    )
    assert parts.likelihood[parts.starts, 0, 0] == pytest.approx([9 / 11, 5 / 11])
    assert parts.by_hypothesis(parts.weight) == pytest.approx([16, 6])


@pytest.mark.parametrize(
    ("hypotheses", "causes", "weights"),
    [
        ([], "ab", [1.1, 1.1]),
        ([], "aab", [3, 2]),
        ([{"id": "a", "prior": 0.1}, {"id": "b", "prior": 0.3}], "", [5, 15]),
        ([*({"id": name, "prior": 0.3333333} for name in "abc"), {"id": "d"}], "", [5] * 4),
        ([{"id": "a", "prior": 0.25}], "aab", [5 + 2, 15 + 1]),
        ([{"id": "a", "prior": 0.5}, {"id": "b"}, {"id": "c"}], "", [10, 5, 5]),
        ([{"id": "a", "prior": 1}, {"id": "b", "prior": 3}, {"id": "c"}], "", [20 / 6, 10, 40 / 6]),
        ([{"id": f"h{n}"} for n in range(15)], "", [2] * 15),
    ],
)
@pytest.mark.parametrize("room", [64, 1])
def test_a_causes_weight_is_its_prior_in_cases_plus_its_cases(monkeypatch, hypotheses, causes, weights, room):
    monkeypatch.setattr(hp, "COMPONENTS_PER_HYPOTHESIS", room)
    for questions in [], [{"text": "Q?"}]:
        cases = [{"hypothesis": each} for each in causes]
        parts = components_of({"questions": questions, "hypotheses": hypotheses, "cases": cases})
        assert parts.by_hypothesis(parts.weight) == pytest.approx(weights)


def test_a_few_cases_are_each_blended_with_their_causes_average_and_so_are_their_blanks(tabled):
    document = tabled([0, 0, 0, 1], {"q": ["yes", "yes", "unknown", "no"]})
    document["questions"].append({"id": "new", "text": "New?", "p_yes": 0.9})
    parts = components_of(document)
    average, *_ = parts.likelihood[:, 0, 0]
    rows = [0, *sorted([1, 2], key=lambda row: parts.weight[row])]  # the average, the blank, and the yeses
    assert parts.weight[rows] == pytest.approx([1, 1, 2])
    assert parts.likelihood[rows, 0, 0] == pytest.approx([average, average, 0.2 * average + 0.8])
    of_cause = (1 + 1 / 4) / (3 + 1)
    assert parts.missing_rates[rows, 0] == pytest.approx(0.2 * of_cause + 0.8 * np.array([1 / 3, 1, 0]))
    assert not parts.missing_rates[:, 1].any()
    assert parts.guess[0] == pytest.approx([0.5, 0.9])


@pytest.mark.parametrize(
    ("size", "causes", "blend"), [(29, 2, 0.8), (30, 2, 0.4), (39, 20, 0.8), (40, 20, 0.4)]
)
def test_the_blend_is_chosen_only_from_thirty_cases_and_two_a_cause(tabled, monkeypatch, size, causes, blend):
    monkeypatch.setattr(fit, "best_blend", lambda *_: 0.4)
    parts = components_of(tabled(np.arange(size) % causes, {"q": np.arange(size) % causes == 0}))
    average, own = parts.likelihood[:2, 0, 0]
    assert own == pytest.approx(average + blend * (1 - average))


def test_clusters_come_from_five_rounds_of_lloyds_algorithm():
    points = np.random.default_rng(0).normal(size=(60, 12)).astype(np.float32)
    centroids = points[:3]
    for _ in range(5):
        nearest = np.linalg.norm(points[:, None] - centroids, axis=2).argmin(axis=1)
        centroids = np.array([points[nearest == each].mean(axis=0) for each in range(3)])
    shares, found = clusters._k_means(points, 3)
    assert shares == pytest.approx(np.bincount(nearest) / 60)
    assert found == pytest.approx(centroids, abs=1e-5)


@pytest.mark.parametrize(("shape", "most"), [((2, 2, 5), 63), ((128, 2, 5), 7), ((2, 2, 2**16), 3)])
def test_clusters_are_bounded_by_cause_in_all_and_by_size(shape, most):
    assert clusters.most_clusters(np.empty(shape)) == most


@pytest.mark.parametrize(("most_held_out", "folds"), [(400, [0, 10, 20, 30]), (20, [0, 10]), (6, [0])])
def test_the_blend_is_the_one_that_best_diagnoses_held_out_cases(monkeypatch, most_held_out, folds):
    monkeypatch.setattr(hp, "HELD_OUT_CASES", most_held_out)
    scored, score = [], cross_validation._log_likelihoods
    monkeypatch.setattr(
        cross_validation, "_log_likelihoods", lambda *a: scored.append(score(*a)) or scored[-1]
    )
    cases, priors, expected = random_cases(42, 6), np.array([1.0, 2, 3]), []
    blend = cross_validation.best_blend(cases, cases.counts(3, 3) + 0.5, priors, np.full((3, 6), 1 / 3))
    for first in folds:
        held_out = range(first, first + min(10, most_held_out))
        training = cases.rows(np.delete(np.arange(42), held_out))
        counts = training.counts(3, 3) + 0.5
        average = counts / counts.sum(axis=1, keepdims=True)
        made, scores = clusters.cluster(training, average, priors), np.zeros(5)
        for at, row in product(range(5), held_out):
            (known,) = np.nonzero(cases.answers[row] >= 0)
            likelihood = made.likelihood(average, hp.BLENDS[at])[:, cases.answers[row, known], known]
            joint = made.weight * likelihood.prod(axis=1)
            scores[at] += np.log(joint[made.hypothesis == cases.causes[row]].sum() / joint.sum() + 0.001)
        expected.append(scores)
    assert np.array(scored) == pytest.approx(np.array(expected), rel=1e-4)
    assert blend == hp.BLENDS[np.sum(expected, axis=0).argmax()]


def test_held_out_cases_are_asked_what_they_can_answer_by_the_square_of_its_entropy(monkeypatch):
    monkeypatch.setattr(hp, "HELD_OUT_QUESTIONS", 1)
    cases = Cases(np.zeros(2000, int), np.tile(np.array([0, 0, -1], np.int8), (2000, 1)))
    overall = np.array([[0.5, 0.11, 0.5], [0.5, 0.89, 0.5]])  # 1 bit, half a bit, 1 bit
    asked = cross_validation._questions_to_ask(cases, overall).ravel()
    assert np.bincount(asked, minlength=3) / 2000 == pytest.approx([0.8, 0.2, 0], abs=0.03)


def test_dependence_on_the_cause_is_pearsons_chi_squared_in_standard_deviations():
    counts = np.array([[[15, 5, 0], [5, 15, 0], [10, 10, 0], [0, 0, 0]], [[9, 0, 0]] * 4], float)
    chi_squared = 4 * 5**2 / 10  # with 2 degrees of freedom
    found = feature_selection._dependence_on_cause(counts.transpose(1, 2, 0))
    assert found == pytest.approx([(chi_squared - 2) / math.sqrt(2 * 2), 0])


def test_dependence_in_a_pair_is_summed_over_the_causes_in_which_both_vary():
    cases = random_cases(60, 4)
    cases.answers[cases.causes == 0, 1] = -1

    def dependence(one, other):
        terms = []
        for cause in range(3):
            given = cases.answers[cases.causes == cause][:, [one, other]]
            if (given >= 0).any(axis=0).all():
                centred = np.where(given >= 0, given == 0, np.nan)
                centred = np.nan_to_num(centred - np.nanmean(centred, axis=0))
                terms.append((len(given) - 1) * np.corrcoef(centred.T)[0, 1] ** 2)
        return (sum(terms) - len(terms)) / math.sqrt(2 * len(terms))

    expected = [max(dependence(one, other) for other in range(4) if other != one) for one in range(4)]
    assert feature_selection._dependence_in_pairs(cases, np.arange(4), np.zeros(4, int)) == pytest.approx(
        expected
    )


@pytest.mark.parametrize("idle", [6, 7])
def test_idle_questions_are_left_out_of_clusters_only_when_there_are_more_than_six(idle):
    rng = np.random.default_rng(1)
    causes, coin = rng.integers(2, size=(2, 200))
    noise = np.empty((200, idle), int)
    for cause, column in product(range(2), range(idle)):
        noise[causes == cause, column] = rng.permutation(np.arange((causes == cause).sum()) % 2)
    noise[causes == 0, 0] = -1
    cases = Cases(causes, np.c_[causes, coin, coin ^ causes, 0 * coin, noise].astype(np.int8))
    relevant = feature_selection.relevant_questions(cases, cases.counts(2, 3))
    assert relevant.tolist() == [True] * 4 + [idle <= 6] * idle


def test_a_correlation_is_shrunk_by_the_cases_that_know_both_questions():
    residuals = np.array([[1.0, 2], [-1, -2], [2, 0], [5, 7]])
    known = np.array([[True, True]] * 3 + [[True, False]])
    r = 4 / math.sqrt(6 * 8) * 3 / (3 + 10)
    found = near_duplicates._shrunk_correlation(residuals, known, np.array([0.25, 10]))
    assert found == pytest.approx(np.array([[0, r], [r, 0]]))


def test_a_set_of_rewordings_holds_those_that_are_like_its_first_question():
    correlation = np.zeros((7, 7))
    for one, other, r in (0, 1, 0.85), (0, 2, -0.9), (2, 3, 0.95), (4, 5, 0.8), (1, 4, 0.8), (5, 6, 0.79):
        correlation[one, other] = correlation[other, one] = r
    sets, strength = near_duplicates._leader_clusters(correlation)
    assert sets.tolist() == [1, 1, 1, 0, 2, 2, 0]
    assert strength == pytest.approx([0.9, 0.85, -0.9, 0, 0.8, 0.8, 0])


@pytest.fixture
def reworded(tabled):
    """A question, its opposite, and two that go together only because each gives the cause away."""
    causes, sign = np.arange(40) % 2, np.arange(40) % 5 < 3
    flips = np.arange(40)
    columns = {
        "q": sign,
        "opposite": ~sign,
        "a": (causes == 0) ^ (flips < 2),
        "b": (causes == 0) ^ (flips > 37),
    }
    return tabled(causes, columns)


def test_an_opposite_is_expected_to_echo_with_the_other_answer(reworded):
    found = components_of(reworded).near_duplicates
    assert found.sets.tolist() == [1, 1, 0, 0]
    for answer in 0, 1:
        heard, _ = found.hear(found.silence(1), np.array([[0]]), np.array([[answer]]), np.array([[True]]))
        echo = found.echo(heard)[0]
        assert [echo[answer, 1], echo[1 - answer, 1]] == pytest.approx([0, 40 / 40.25], abs=1e-4)
        assert not echo[:, 2:].any()


def test_a_question_with_an_authors_likelihoods_needs_more_cases_to_be_a_rewording(reworded):
    reworded["questions"][0]["likelihood"] = {"h0": 0.6, "h1": 0.6}
    assert components_of(reworded | {"cases": reworded["cases"][:30]}).near_duplicates is None


@pytest.mark.parametrize(
    "own", [[], [{"text": "Mine?", "p_yes": 0.7}], [{"text": "Size?", "answers": ["s", "m", "l"]}]]
)
def test_an_extension_keeps_the_shared_fit_and_has_its_own_memory(reworded, own):
    reworded["cases"][0]["answers"].pop("a")
    base = Pool.of(convert(reworded, PoolSpec))
    spec = convert({"extends": "p", "questions": own, "settings": {"memory": 0.5}}, PoolSpec)
    pool = Pool(revise(spec, base=base.revision), base)
    shared, wide = base.belief_model.fitted.components, pool.belief_model.fitted.components
    assert wide.memory == 0.5
    assert (
        wide.likelihood.shape[1:]
        == wide.guess.shape
        == wide.near_duplicates.sides.shape
        == pool.prior.T.shape
    )
    assert np.array_equal(wide.likelihood[:, :2, :4], shared.likelihood)
    assert np.allclose(wide.likelihood[..., 4:], pool.prior[4:].T)
    assert np.array_equal(wide.missing_rates, np.pad(shared.missing_rates, ((0, 0), (0, len(own)))))


def test_an_extensions_question_may_have_likelihoods_for_three_answers_and_outlasts_an_outcome(
    written, after_outcomes
):
    base = Pool.of(convert(written({"q": [0.9, 0.1]}), PoolSpec))
    rows = [[0.7, 0.2, 0.1], [0.1, 0.3, 0.6]]
    spec = convert({"extends": "p", "questions": written({"size": rows})["questions"]}, PoolSpec)
    pool = Pool(revise(spec, base=base.revision), base)
    for each in pool.belief_model, after_outcomes(base, "h0").extended(pool):
        assert each.fitted.components.likelihood[..., 1] == pytest.approx(np.array(rows))


def test_an_authors_question_counts_though_no_case_answers_it(written, believed):
    document = written({"q": [0.9, 0.1]}) | {"cases": [{"hypothesis": "h0"}, {"hypothesis": "h1"}]}
    lapse = 0.75 * 0.02 + 0.25 * 0.2
    assert believed(document, q=True)["h0"] == pytest.approx((1 - lapse) * 0.9 + lapse / 2)


def test_an_outcome_is_one_case_against_the_authors_ten(written, believed):
    assistant = asknext.Assistant(written({"q": [0.2, 0.5]}))
    assistant.start(answers={"q": True}).conclude("h0")
    joint = 11 * (10 * 0.2 + 1) / 11, 10 * 0.5
    assert believed(assistant, q=True)["h0"] == pytest.approx(joint[0] / sum(joint))


def test_cases_read_in_pieces_give_the_same_fit(reworded, monkeypatch):
    whole = components_of(reworded).likelihood
    monkeypatch.setattr("asknext.diagnosis.mixture.cases._CELLS", 28)
    assert np.array_equal(components_of(reworded).likelihood, whole)


def test_on_an_idle_question_every_component_answers_like_its_causes_average(reworded, monkeypatch):
    monkeypatch.setattr(fit, "relevant_questions", lambda *_: np.array([False, False, True, True]))
    parts = components_of(reworded)
    like_average = np.isclose(parts.likelihood, parts.likelihood[parts.starts][parts.hypothesis])
    assert like_average.all(axis=(0, 1)).tolist() == [True, True, False, False]


def test_a_clusters_blanks_count_only_where_it_was_clustered_and_some_cause_has_blanks():
    of_causes, clustered = np.array([[0.5, 0.5, 0], [0, 0.5, 0]]), np.array([True, False, True])
    blended = missingness.blend_missing_rates(of_causes, np.ones((2, 3)), clustered)
    assert blended == pytest.approx(np.array([[0.9, 0.5, 0], [0.8, 0.5, 0]]))


def test_a_held_out_answer_that_no_cause_allows_favours_no_blend():
    training, held_out = (Cases(np.arange(2), np.full((2, 1), answer, np.int8)) for answer in (-1, 1))
    average = np.array([[[1.0], [0]]] * 2)
    scores = cross_validation._log_likelihoods(training, held_out, average, np.ones(2), average[0])
    assert scores == pytest.approx([2 * math.log(0.501)] * 5)


def test_in_a_wide_table_the_most_telling_questions_are_the_ones_compared(tabled, monkeypatch):
    monkeypatch.setattr(near_duplicates, "_MOST_QUESTIONS", 2)
    monkeypatch.setattr(feature_selection, "_MOST_PAIRS", 2 * 2**2)
    monkeypatch.setattr(hp, "HARMLESS_QUESTIONS", 0)
    causes, row = np.divmod(np.arange(200), 100)
    idle, slight = row % 2 == 0, row < 48 + 4 * causes
    document = tabled(causes, {"a": idle, "b": idle, "c": slight, "d": slight})
    assert components_of(document).near_duplicates.sets.tolist() == [0, 0, 1, 1]
    cases = Cases(causes, np.c_[idle, idle, slight, slight].astype(np.int8))
    assert feature_selection.relevant_questions(cases, cases.counts(2, 2)).tolist() == [
        False,
        False,
        True,
        True,
    ]


@pytest.mark.parametrize("turned_round", [False, True])
def test_an_echo_of_several_answers_is_the_commonest_or_else_any_other_by_its_share(turned_round):
    sizes = np.repeat([0, 1, 2], [50, 30, 20])
    answers = np.c_[(sizes == 0) == turned_round, sizes].astype(np.int8)
    overall = np.array([[0.5, 0.5], [0.5, 0.3], [0, 0.2]])
    found = near_duplicates.find_near_duplicates(answers, 0 * sizes, overall[None], overall, np.zeros(2))
    for answer, echo in (answers[0, 0], [1, 0, 0]), (answers[-1, 0], [0, 0.6, 0.4]):
        heard, _ = found.hear(found.silence(1), np.array([[0]]), np.array([[answer]]), np.array([[True]]))
        assert found.echo(heard)[0, :, 1] == pytest.approx(echo, abs=1e-5)


def test_an_outcome_keeps_the_cases_blanks_and_describes_only_what_it_answers(reworded, after_outcomes):
    reworded["cases"][0]["answers"].pop("a")
    reworded["questions"].append({"id": "new", "text": "New?"})
    pool = Pool.of(convert(reworded, PoolSpec))
    before, after = (each.fitted.components for each in (pool.belief_model, after_outcomes(pool, "h0")))
    assert np.sort(after.missing_rates, axis=0) == pytest.approx(np.sort(before.missing_rates, axis=0))
    assert after.described.tolist() == [True] * 4 + [False]


@pytest.mark.parametrize(("likelihoods", "joined"), [(6, ["x"]), (2, [])])
def test_new_causes_join_only_while_their_likelihoods_fit(
    written, after_outcomes, monkeypatch, likelihoods, joined
):
    pool = Pool.of(convert(written({"q": [0.9, 0.1]}), PoolSpec))
    monkeypatch.setattr("asknext.limits.LIKELIHOODS", likelihoods)
    assert after_outcomes(pool, "x", "y").hypotheses.ids == ["h0", "h1", *joined]


def test_a_new_cause_goes_when_its_only_outcome_is_taken_back(written, believed):
    assistant = asknext.Assistant(written({"q": [0.9, 0.1]}))
    session = assistant.start()
    session.conclude("new")
    session.conclude(None)
    assert believed(assistant) == pytest.approx({"h0": 0.5, "h1": 0.5})
