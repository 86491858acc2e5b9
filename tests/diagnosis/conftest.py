import numpy as np
import pytest

import asknext
from asknext.diagnosis import Casebook, Outcome
from asknext.learning import Profiles
from asknext.pools.spec import PoolSpec
from asknext.pools.validation import convert
from asknext.ranking.rules import choose_rules
from asknext.state.model import Model
from asknext.state.moment import Moment
from asknext.state.pool import Pool
from asknext.state.wave import Wave


@pytest.fixture(scope="session")
def written():
    """Make a pool's document from {question: a row for each hypothesis}. Hypotheses are h0, h1, …"""

    def written(likelihood, prior=None, payoffs=None, **settings):
        names = [f"h{number}" for number in range(len(next(iter(likelihood.values()))))]
        questions = []
        for name, rows in likelihood.items():
            size = len(rows[0]) if isinstance(rows[0], list) else 2
            answers = ["yes", "no"] if size == 2 else [f"a{number}" for number in range(size)]
            questions.append(
                {
                    "id": name,
                    "text": name,
                    "answers": answers,
                    "likelihood": dict(zip(names, rows, strict=True)),
                }
            )
        return {
            "questions": questions,
            "hypotheses": [{"id": name, "prior": prior and prior[at]} for at, name in enumerate(names)],
            "decisions": [
                {"id": name, "payoffs": dict(zip(names, row, strict=True))}
                for name, row in (payoffs or {}).items()
            ],
            "settings": settings,
        }

    return written


@pytest.fixture(scope="session")
def tabled():
    """Make a pool's document from causes, and {question: an answer for each case}."""

    def tabled(causes, columns):
        rows = zip(causes, *(np.asarray(column).tolist() for column in columns.values()), strict=True)
        return {
            "questions": [{"id": name, "text": name} for name in columns],
            "cases": [
                {"hypothesis": f"h{int(cause)}", "answers": dict(zip(columns, row, strict=True))}
                for cause, *row in rows
            ],
        }

    return tabled


@pytest.fixture(scope="session")
def believed():
    """The hypotheses' probabilities in a session, or in a new one of an assistant or a document."""

    def believed(source, **answers):
        source = asknext.Assistant(source) if isinstance(source, dict) else source
        session = source.start(answers=answers) if isinstance(source, asknext.Assistant) else source
        return {each.id: each.probability for each in session.view(limit=100).hypotheses}

    return believed


@pytest.fixture(scope="session")
def moment_of():
    """The start of a wave of sessions on a document's pool."""

    def moment_of(document, sessions=1, **rules):
        pool = Pool.of(convert(document, PoolSpec))
        model = Model.of(pool)
        wave = Wave.start(model, Profiles.empty(sessions), np.arange(sessions, dtype=np.uint64))
        return Moment(model, wave, choose_rules(pool, **rules))

    return moment_of


@pytest.fixture(scope="session")
def after_outcomes():
    """A pool's belief model after outcomes that name these causes and have no answers."""

    def after_outcomes(pool, *causes):
        casebook = Casebook(pool, pool.belief_model)
        for key, cause in enumerate(causes):
            casebook.add(key, Outcome(cause, 0, b""))
        casebook.refit()
        return casebook.belief_model

    return after_outcomes


@pytest.fixture(scope="session")
def mixed(tabled):
    """Cases with everything that a fit can find: clusters, duplicates, blanks, three answers, decisions."""
    rng = np.random.default_rng(0)
    causes = rng.integers(2, size=120)
    columns = {f"q{number}": rng.random(120) < rng.random(2)[causes] for number in range(6)}
    columns |= {"twin": columns["q0"], "size": rng.choice(["small", "large", "huge", "unknown"], 120)}
    document = tabled(causes, columns)
    document["questions"][-1]["answers"] = ["small", "large", "huge"]
    document["questions"] += [
        {"id": "why", "text": "Why?", "answers": "open"},
        {"id": "new", "text": "New?", "p_yes": 0.9},
    ]
    return document | {"decisions": [{"id": name, "payoffs": {name: 10}} for name in ("h0", "h1")]}
