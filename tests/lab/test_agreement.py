"""The library, the service and the simulator make the same choices from the same history."""

import numpy as np
import pytest
import redis

from asknext import Assistant
from asknext.arrays import NO_RATING
from asknext.pools.answers import UNASKED, UNKNOWN
from asknext_client import Client
from asknext_lab import Contender, Engine, Stage, Venue, load_scenarios, simulate, transcripts
from asknext_lab.backends.remote import service

USERS, TURNS, SEED = 4, 6, 7
UNRULY = {
    "passes": 0.3,
    "wrong": 0.1,
    "unknown": 0.1,
    "rates": 0.8,
    "misrates": 0.1,
    "gives_up": 0.05,
    "visits": 3,
}


def population(pool, **habits):
    tastes = {"favourite": 0.3, "order": 0.2, "states_goal": 0.5}
    [scenario] = load_scenarios(None, pool=pool, tastes=tastes, habits=UNRULY | habits)
    return Stage(scenario)(SEED)


def played(people, host):
    return list(transcripts(people, host, USERS, TURNS, SEED, wave=1))


@pytest.mark.parametrize(
    ("pool", "contender"),
    [
        ("decide", Contender("sn-q", threshold=3)),
        ("outage", Contender("sn-q")),
        ("outage", Contender("random")),
    ],
    ids=str,
)
def test_the_service_plays_as_a_wave_of_one_does(server, pool, contender):
    people = population(pool, late=0.3, tells_outcome=0.5, contrary=1)
    with Client(server.url) as client, service(client, people.pool, contender) as host:
        served = played(people, host)
    simulated = played(people, Engine(people.pool, contender))

    assert len({tuple(told.questions[:, 0]) for told in served}) > USERS
    for theirs, ours in zip(served, simulated, strict=True):
        assert theirs.questions.tolist() == ours.questions.tolist()
        assert theirs.stopped_after == ours.stopped_after
        for name in ("surprise", "utility", "confidence"):
            np.testing.assert_allclose(getattr(theirs, name), getattr(ours, name), atol=1e-5)


@pytest.mark.parametrize("pool", ["decide", "outage"])
def test_the_library_suggests_what_a_wave_of_one_was_asked(pool):
    people, assistant = population(pool, passes=0), Assistant(pool)
    for told in played(people, Engine(people.pool, Contender())):
        who = told.who
        session = assistant.start(str(who.people[0]), people.goals(who)[0], seed=who.seeds.item())
        for at, answer, rating in zip(
            told.questions[:, 0], told.answers[:, 0], told.ratings[:, 0], strict=True
        ):
            if answer == UNASKED:
                break
            [best] = session.suggestions(1)
            assert best.question == people.pool.ids[at]
            noted = best.answers == "open" and answer != UNKNOWN
            word = None if noted else "unknown" if answer == UNKNOWN else best.answers[answer]
            session.answer(
                best, word, useful=None if rating == NO_RATING else bool(rating), note="x" if noted else None
            )
        assert session.insight == pytest.approx((told.surprise * (told.ratings == 1)).sum(), abs=1e-5)


def test_a_run_against_a_service_leaves_it_as_it_was_even_when_interrupted(server):
    def interrupt(_share):
        raise KeyboardInterrupt

    [scenario] = load_scenarios(None, pool="decide", users=2, turns=3, runs=1)
    with Client(server.url) as client, redis.Redis.from_url(server.store) as store:
        session = client.start("ana", "decide")
        client.answer(session.id, session.suggestions[0].question, useful=True)
        report, keys = client.report("decide"), set(store.keys())

        assert simulate(scenario, Venue(client=client)).standings["sn-q"].figures["questions"].mean == 3
        with pytest.raises(KeyboardInterrupt):
            simulate(scenario, Venue(client=client, progress=interrupt))

        assert client.report("decide") == report
        assert [key for key in set(store.keys()) - keys if b"{service}" not in key] == []
