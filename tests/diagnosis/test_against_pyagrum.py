"""An independent implementation agrees, on random small pools in which one answer is already known."""

import warnings

import numpy as np
import pytest

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # raised by its SWIG bindings
    import pyagrum as gum
    from pyagrum import influence_diagram

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pyagrum")


@pytest.fixture(params=range(15))
def world(request):
    rng = np.random.default_rng(request.param)
    hypotheses = int(rng.integers(2, 6))
    tables = {name: rng.dirichlet(np.full(rng.integers(2, 5), 2), hypotheses) for name in ("known", "a", "b")}
    return rng.dirichlet(np.ones(hypotheses)), tables, rng.uniform(-10, 20, (3, hypotheses))


@pytest.fixture
def moment(world, written, moment_of):
    prior, tables, payoffs = world
    likelihood = {name: table.tolist() for name, table in tables.items()}
    document = written(likelihood, prior.tolist(), dict(zip("xyz", payoffs.tolist(), strict=True)))
    moment = moment_of(document, criterion="value-of-information")
    moment.wave.observe(np.array([[0]]), np.array([[1]]))
    return moment


def filled(model, add, prior, tables):
    add(gum.LabelizedVariable("cause", "", len(prior)))
    model.cpt("cause").fillWith(prior.tolist())
    for name, table in tables.items():
        add(gum.LabelizedVariable(name, "", table.shape[1]))
        model.addArc("cause", name)
        model.cpt(name).fillWith(table.ravel().tolist())
    return model


def best_payoff(prior, tables, payoffs, seen):
    diagram = influence_diagram.InfluenceDiagram()
    filled(diagram, diagram.addChanceNode, prior, tables)
    diagram.addDecisionNode(gum.LabelizedVariable("decision", "", len(payoffs)))
    diagram.addUtilityNode(gum.LabelizedVariable("payoff", "", 1))
    for arc in [("cause", "payoff"), ("decision", "payoff"), *((name, "decision") for name in seen)]:
        diagram.addArc(*arc)
    diagram.utility("payoff").fillWith(payoffs.ravel().tolist())
    inference = influence_diagram.ShaferShenoyLIMIDInference(diagram)
    inference.makeInference()
    return inference.MEU()["mean"]


def posterior(prior, tables):
    network = gum.BayesNet()
    return gum.getPosterior(
        filled(network, network.add, prior, tables), target="cause", evs={"known": 1}
    ).toarray()


def test_belief_and_information_gain(world, moment):
    prior, tables, _ = world
    belief, network = posterior(prior, tables), gum.BayesNet()
    inference = gum.LazyPropagation(filled(network, network.add, belief, tables))
    gains = [gum.InformationTheory(inference, "cause", name).mutualInformationXY() for name in "ab"]
    assert moment.wave.belief.probabilities[0] == pytest.approx(belief, abs=1e-9)
    assert moment.information[0, 1:] == pytest.approx(gains, abs=1e-9)


def test_value_of_information(world, moment):
    prior, tables, payoffs = world
    now, *later = (best_payoff(posterior(prior, tables), tables, payoffs, seen) for seen in ("", "a", "b"))
    assert moment.gain[0, 1:] == pytest.approx(np.subtract(later, now), abs=1e-9)
