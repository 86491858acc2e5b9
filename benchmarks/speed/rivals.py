"""The turn route without asknext: the floor that Flask and Redis set, and the same route on a bandit library.

Each worker keeps its own model, which spares the peers the sharing that asknext pays for.
"""

from collections.abc import Callable
from typing import Any

import flask
import msgspec
import numpy as np
import redis

from asknext.arrays import Array

Model = Callable[[str, int, bool], Array]  # learns from a user's rating of a question, and scores them all

_SHOWN = 5
_COMMIT = "redis.call('SET', KEYS[1], ARGV[1]) return redis.call('HINCRBY', KEYS[2], ARGV[2], 1)"


def floor(questions: int) -> Model:
    scores = np.random.default_rng(0).random(questions)
    return lambda user, question, useful: scores.copy()


def mabwiser(questions: int) -> Model:
    from mabwiser.mab import MAB, LearningPolicy

    bandit = MAB(list(range(questions)), LearningPolicy.ThompsonSampling())
    bandit.fit([], [])

    def turn(user: str, question: int, useful: bool) -> Array:
        bandit.partial_fit([question], [int(useful)])
        return np.fromiter(bandit.predict_expectations().values(), float, questions)

    return turn


def vowpal_wabbit(questions: int) -> Model:
    from vowpalwabbit import Workspace

    workspace = Workspace("--cb_explore_adf -q UA --quiet")
    actions = [f"|A q{number}" for number in range(questions)]

    def turn(user: str, question: int, useful: bool) -> Array:
        shared = f"shared |U {user}"
        workspace.learn([shared, f"0:{-int(useful)}:1 {actions[question]}"])
        return np.array(workspace.predict([shared, *actions]))

    return turn


MODELS = {"floor": floor, "MABWiser": mabwiser, "Vowpal Wabbit": vowpal_wabbit}


def create_app(name: str, questions: int, store: str) -> flask.Flask:
    """Decodes a body, reads Redis once, takes the best five and writes with one script."""
    app, model = flask.Flask(__name__), MODELS[name](questions)
    client: Any = redis.Redis(connection_pool=redis.BlockingConnectionPool.from_url(store, protocol=2))
    commit = client.register_script(_COMMIT)

    @app.put("/v1/sessions/<session>/turns/q<int:question>")
    def turn(session: str, question: int) -> flask.Response:
        useful = msgspec.json.decode(flask.request.get_data())["useful"]
        key = f"{name}:{questions}:{session}"
        asked = [*msgspec.json.decode(client.get(key) or b"[]"), question]
        scores = model(session, question, useful)
        scores[asked] = -np.inf
        best = np.argpartition(-scores, _SHOWN)[:_SHOWN]
        commit([key, name], [msgspec.json.encode(asked), question])
        reply = {"suggestions": best[np.argsort(-scores[best])].tolist()}
        return flask.Response(msgspec.json.encode(reply), content_type="application/json")

    return app
