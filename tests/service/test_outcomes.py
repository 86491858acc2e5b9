"""Outcomes in the service: refits, one user's weight, withdrawals, and workers that fall behind."""

import io
import os
import random
import signal
import threading

import pytest
import requests

from asknext import limits
from asknext.learning import Delta
from asknext.learning.statistics import keys as statistics
from asknext_api.persistence import backup, changelog, keys, outcome_replica
from asknext_api.stores import base as op
from tests.support.api import PRINTER, Api, beliefs, contents, plain_pool, probabilities, suggested
from tests.support.outcomes import assert_settled, fill_log, log_of
from tests.support.processes import wait_until

CAUSES = ["a", "b", "c"]
POOL = plain_pool(8, hypotheses=[{"id": cause} for cause in CAUSES])
PARTITION = keys.pool_partition("d")
EVIDENCE = {"q0": "yes", "q1": "no", "q2": "no"}


def made_cases(count, seed=0):
    """Cases in which the answers go together: in half of each cause's, all are the other way round."""
    chance = random.Random(seed)
    for _ in range(count):
        number, flipped = chance.randrange(3), chance.random() < 0.5
        yield CAUSES[number], {at: (at % 3 == number) ^ flipped ^ (chance.random() < 0.1) for at in range(8)}


def report(api, cause, user="ana", pool="d", token=None, **answers):
    """The path of a new session that has this outcome."""
    session = api.start(user, pool, answers=answers)
    api.put(f"{session}/outcome", {"hypothesis": cause}, token=token)
    return session


def token_of(api, user):
    return api.post(f"/v1/users/{user}/tokens", {})["token"]


def distance(one, other):
    return max(abs(one.get(name, 0) - other.get(name, 0)) for name in one | other)


def bytes_read(api, monkeypatch):
    """A list that gets the size of each reply from this worker's store."""
    sizes, run = [], api.store.run

    def counting(partition, batch):
        results = run(partition, batch)
        parts = (part for each in results for part in (each if isinstance(each, list) else [each]))
        sizes.append(sum(len(part) for part in parts if isinstance(part, bytes)))
        return results

    monkeypatch.setattr(api.store, "run", counting)
    return sizes


class Gate:
    """A `run_in_thread` that holds all work up while it is shut."""

    def __init__(self):
        self.open, self.held = threading.Event(), []
        self.open.set()

    def __call__(self, work):
        if not self.open.is_set():
            self.held.append(work)
        assert self.open.wait(20), "a request waited for a refit"
        return work()


@pytest.fixture
def api(store_url):
    """A worker with a pool `d` of three causes and no likelihoods."""
    with Api(store_url) as worker:
        worker.put("/v1/pools/d", POOL)
        yield worker


@pytest.fixture
def one(redis_url):
    with Api(redis_url, rate_limit=0) as worker:
        worker.put("/v1/pools/d", POOL)
        yield worker


@pytest.fixture
def gate(monkeypatch):
    monkeypatch.setattr(outcome_replica, "_REST", 0)
    made = Gate()
    yield made
    made.open.set()


def test_no_turn_waits_for_a_refit_and_afterwards_all_workers_agree(api, store_url, gate):
    with Api(store_url, run_in_thread=gate) as slow:
        session = slow.start(pool="d")
        gate.open.clear()
        fill_log(api.store, "d", made_cases(320))
        slow.turn(session, "q0")
        wait_until(lambda: gate.held)
        slow.turn(session, "q1")
        slow.put(f"{session}/outcome", {"hypothesis": "a"})
        slow.delete(report(slow, "b", q2="yes"))
        meanwhile = beliefs(slow, "d", **EVIDENCE)
        assert len(gate.held) == 1
        gate.open.set()
        assert distance(assert_settled([slow, api], store_url, "d", **EVIDENCE), meanwhile) > 0.01


def test_an_outcome_withdrawn_during_a_refit_leaves_no_trace(one, redis_url, gate):
    with Api(redis_url, run_in_thread=gate) as slow:
        session = report(slow, "a", **EVIDENCE)
        gate.open.clear()
        fill_log(one.store, "d", made_cases(320))
        slow.get(session)
        wait_until(lambda: gate.held)
        slow.delete(session)
        gate.open.set()
        assert_settled([slow], redis_url, "d", **EVIDENCE)


def test_the_refits_of_many_pools_take_one_thread(one, redis_url, gate):
    names = ["d", "e", "f", "g"]
    with Api(redis_url, run_in_thread=gate) as slow:
        for name in names:
            slow.put(f"/v1/pools/{name}", POOL)
        gate.open.clear()
        for name in names:
            fill_log(one.store, name, made_cases(320))
            slow.start(pool=name)
        wait_until(lambda: gate.held)
        slow.start(pool="d")
        assert len(gate.held) == 1
        gate.open.set()
        for name in names:
            assert_settled([slow], redis_url, name, **EVIDENCE)


def test_an_upload_replies_once_it_is_fitted_to_the_earlier_outcomes(api, store_url, gate):
    fill_log(api.store, "d", made_cases(320))
    with Api(store_url, run_in_thread=gate) as uploader:
        uploader.put("/v1/pools/d", POOL | {"title": "Edited"})
        gate.open.clear()
        at_once = beliefs(uploader, "d", **EVIDENCE)
    assert not gate.held
    assert at_once == pytest.approx(assert_settled([api], store_url, "d", **EVIDENCE))
    assert distance(at_once, dict.fromkeys(CAUSES, 1 / 3)) > 0.05


def test_the_workers_of_a_real_server_come_to_agree(server):
    def call(method, path, body=None):
        reply = requests.request(method, server.url + path, json=body, timeout=30)  # a connection each
        assert reply.ok, reply.text
        return reply.json() if reply.content else None

    def start():
        return call("POST", "/v1/sessions", {"user": "ana", "pool": "d", "answers": EVIDENCE})

    call("PUT", "/v1/pools/d", POOL)
    sessions = [f"/v1/sessions/{start()['id']}" for _ in range(12)]
    with Api(server.store) as direct:
        for number, session in enumerate(sessions):
            call("PUT", f"{session}/outcome", {"hypothesis": CAUSES[number % 2]})
            fill_log(direct.store, "d", made_cases(30, seed=number))
        for session in sessions[::3]:
            call("DELETE", session)
        expected = pytest.approx(beliefs(direct, "d", **EVIDENCE), abs=1e-6)
    assert len(server.workers()) == 2
    for paused in server.workers():
        os.kill(paused, signal.SIGSTOP)  # so that the other one answers
        try:
            wait_until(lambda: probabilities(start()) == expected, 20)
        finally:
            os.kill(paused, signal.SIGCONT)


def seen_on_outage(api, answers):
    """Every probability that an onlooker sees, at the start and after each of these answers."""
    seen = {}
    for known in range(len(answers) + 1):
        facts = dict(list(answers.items())[:known])
        session = api.start("onlooker", "outage", answers=facts, explore=False)
        view = api.get(f"{session}?limit=200")
        seen |= {(known, "cause", name): value for name, value in probabilities(view).items()}
        seen |= {(known, "yes", each["question"]): each["p_yes"] or 0 for each in view["suggestions"]}
    return seen


def usual_answers(api, count):
    """The first answer to each of the questions that `outage` asks first."""
    session, answers = api.start("scout", "outage", explore=False), {}
    for _ in range(count):
        asked = api.get(session)["suggestions"][0]
        answers[asked["question"]] = asked["answers"][0]
        session = api.start("scout", "outage", answers=answers, explore=False)
    return answers


@pytest.mark.parametrize("causes", [["dns"], ["bad-config"], None], ids=["rare", "close", "all"])
def test_one_token_moves_no_probability_of_anothers_by_more_than_a_tenth(one, causes):
    """Two outcomes for a cause are as many as 500, since the second is not even stored."""
    answers, token = usual_answers(one, 4), token_of(one, "eve")
    before, causes = seen_on_outage(one, answers), causes or list(beliefs(one, "outage"))
    for cause in causes * 2:
        report(one, cause, "eve", "outage", token, **answers)
    report(one, "a cause of my own", "eve", "outage", token, **answers)
    assert len(log_of(one.store, "outage")) == len(causes)
    assert 0 < distance(seen_on_outage(one, answers), before) <= 0.1


def test_500_answers_from_one_token_move_no_probability_by_more_than_a_tenth(one):
    answers, token = usual_answers(one, 2), token_of(one, "eve")
    before = seen_on_outage(one, answers)
    one.put("/v1/pools/p", {"questions": [{"id": "q", "text": "Even?", "p_yes": 0.5}]})
    for pool, said, sessions in (("outage", answers, 50), ("p", {"q": "yes"}, 500)):
        for _ in range(sessions):
            session = one.start("eve", pool)
            for question, answer in said.items():
                one.put(f"{session}/turns/{question}?limit=0", {"answer": answer}, token=token)
    assert distance(seen_on_outage(one, answers), before) <= 0.1
    assert 0.5 < one.get(one.start("onlooker"))["suggestions"][0]["p_yes"] <= 0.6


def test_the_admins_outcomes_and_answers_count_fully(one):
    answers = usual_answers(one, 2)
    before = beliefs(one, "outage", **answers)
    one.put("/v1/pools/p", {"questions": [{"id": "q", "text": "Even?", "p_yes": 0.5}]})
    for _ in range(40):
        report(one, "dns", "eve", "outage", **answers)
        one.turn(one.start("eve"), "q", useful=None)
    assert beliefs(one, "outage", **answers)["dns"] > before["dns"] + 0.3
    assert one.get(one.start("onlooker"))["suggestions"][0]["p_yes"] > 0.75


def test_a_token_counts_fully_in_its_users_own_pool(one):
    one.put("/v1/users/ana/pools/mine", POOL)
    token = token_of(one, "ana")
    for _ in range(3):
        report(one, "a", pool="mine", token=token, q0="yes")
        report(one, "a", q0="yes")
    assert probabilities(one.get(one.start(pool="mine"))) == pytest.approx(beliefs(one, "d"))


def test_the_admin_confirms_a_tokens_outcome_by_repeating_it(api):
    api.put("/v1/pools/twin", POOL)
    report(api, "a", pool="twin", q0="yes")
    token = token_of(api, "ana")
    session = report(api, "a", token=token, q0="yes")
    assert 1 / 3 < beliefs(api, "d")["a"] < beliefs(api, "twin")["a"]
    api.put(f"{session}/outcome", {"hypothesis": "a"})
    assert beliefs(api, "d", q0="no") == pytest.approx(beliefs(api, "twin", q0="no"))

    confirmed = log_of(api.store, "d")
    api.put(f"{session}/outcome", {"hypothesis": "a"})
    api.put(f"{session}/outcome", {"hypothesis": "a"}, token=token)
    api.put(f"{session}/turns/q1", {"answer": "yes"}, token=token)
    assert log_of(api.store, "d") == confirmed
    api.put(f"{session}/outcome", {"hypothesis": "a"})
    assert len(log_of(api.store, "d")) == 1
    assert log_of(api.store, "d") != confirmed


def test_a_user_may_vote_again_once_their_vote_is_withdrawn(one):
    token = token_of(one, "ana")
    first, second = (report(one, "a", token=token) for _ in range(2))
    voted = beliefs(one, "d")
    one.delete(first, token=token)
    assert log_of(one.store, "d") == []
    one.put(f"{second}/outcome", {"hypothesis": "a"}, token=token)
    assert beliefs(one, "d") == pytest.approx(voted)


def test_an_undo_refunds_the_allowance_and_deleting_the_session_does_not(one):
    one.put("/v1/pools/p", {"questions": [{"id": "q", "text": "Even?", "p_yes": 0.5}]})
    token = token_of(one, "ana")

    def p_yes():
        return one.get(one.start("onlooker"))["suggestions"][0]["p_yes"]

    def answer():
        session = one.start()
        one.put(f"{session}/turns/q", {"answer": "yes"}, token=token)
        return session

    session, first = answer(), p_yes()
    for _ in range(5):
        one.delete(f"{session}/turns/q", token=token)
        assert p_yes() == pytest.approx(0.5)
        session = answer()
        assert p_yes() == pytest.approx(first)
    for _ in range(30):
        one.delete(session, token=token)
        session = answer()
    assert first <= p_yes() <= 0.6


@pytest.fixture
def ten_cases_at_most(monkeypatch):
    monkeypatch.setattr(limits, "CASES", 10)
    monkeypatch.setattr(outcome_replica, "_SPARE_OUTCOMES", 3)


@pytest.mark.usefixtures("ten_cases_at_most")
def test_withdrawn_outcomes_push_no_real_case_out(api):
    fill_log(api.store, "d", made_cases(10))
    real, before = log_of(api.store, "d"), beliefs(api, "d", **EVIDENCE)
    for _ in range(15):
        api.delete(f"{report(api, 'a', **EVIDENCE)}/outcome")
    assert log_of(api.store, "d") == real
    assert beliefs(api, "d", **EVIDENCE) == pytest.approx(before)


@pytest.mark.usefixtures("ten_cases_at_most")
def test_past_the_limit_the_oldest_outcomes_go(api, other, store_url):
    oldest = report(other, "c", **EVIDENCE)
    fill_log(api.store, "d", made_cases(11))
    before = log_of(api.store, "d")
    report(api, "a", q0="yes")
    trimmed = log_of(api.store, "d")
    assert (len(trimmed), trimmed[:-1]) == (10, before[3:])
    assert_settled([api, other], store_url, "d", **EVIDENCE)
    other.delete(oldest)
    assert log_of(api.store, "d") == trimmed
    assert_settled([api, other], store_url, "d", **EVIDENCE)


def test_an_outcome_after_a_large_trim_reads_little(one, monkeypatch):
    monkeypatch.setattr(limits, "CASES", 10)
    fill_log(one.store, "d", made_cases(1_010))
    session = one.start(pool="d")
    one.get(session)
    sizes = bytes_read(one, monkeypatch)
    one.put(f"{session}/outcome", {"hypothesis": "a"})
    assert len(log_of(one.store, "d")) == 11
    assert max(sizes) < 1_000


def test_withdrawing_the_newest_cases_makes_no_worker_read_the_whole_log(api, other, store_url, monkeypatch):
    fill_log(api.store, "d", made_cases(512))
    whole = sum(map(len, log_of(api.store, "d")))
    newest, watched = [report(api, "a", q0="yes") for _ in range(2)], other.start(pool="d")
    with monkeypatch.context() as patched:
        sizes = [bytes_read(worker, patched) for worker in (api, other)]
        for session in reversed(newest):
            api.delete(f"{session}/outcome")
            other.get(watched)
    assert all(0 < sum(each) < whole / 10 for each in sizes)
    assert_settled([api, other], store_url, "d", **EVIDENCE)


@pytest.mark.parametrize("seen_a_withdrawal", [False, True])
def test_a_worker_that_missed_more_withdrawals_than_are_kept_recovers(
    api, other, store_url, monkeypatch, seen_a_withdrawal
):
    monkeypatch.setattr(outcome_replica, "_KEPT_WITHDRAWALS", 2)
    sessions = [report(api, CAUSES[number % 3], q0="yes") for number in range(10)]
    if seen_a_withdrawal:
        api.delete(f"{sessions[8]}/outcome")
    other.get(sessions[0])
    for session in sessions[:8]:
        api.delete(f"{session}/outcome")
    assert len(log_of(api.store, "d", keys.WITHDRAWALS)) <= 5
    assert_settled([api, other], store_url, "d", **EVIDENCE)


def roll_back(store, saved):
    """Put a pool's outcomes as they were in these contents, as a failover can."""
    mark = saved.get((PARTITION, keys.OUTCOMES_MARK))
    batch = [op.put(keys.OUTCOMES_MARK, mark) if mark else op.delete(keys.OUTCOMES_MARK)]
    for log in (keys.OUTCOMES, keys.WITHDRAWALS):
        batch += [op.delete(log), *(op.push(log, entry) for entry in saved.get((PARTITION, log), []))]
    store.run(PARTITION, batch)


@pytest.mark.parametrize("kept", [0, 3])
def test_a_worker_unlearns_the_outcomes_that_a_failover_lost(api, other, store_url, kept):
    fill_log(api.store, "d", made_cases(kept))
    saved = contents(api.store)
    report(api, "a", **EVIDENCE)
    roll_back(api.store, saved)
    report(other, "b", q0="no")
    assert_settled([api, other], store_url, "d", **EVIDENCE)


@pytest.mark.usefixtures("ten_cases_at_most")
def test_an_outcome_whose_withdrawal_a_failover_lost_is_back_in_its_old_place(api, store_url):
    oldest = report(api, "a", **EVIDENCE)
    fill_log(api.store, "d", made_cases(11))
    saved, before = contents(api.store), log_of(api.store, "d")
    api.delete(f"{oldest}/outcome")
    roll_back(api.store, saved)
    assert_settled([api], store_url, "d", **EVIDENCE)
    report(api, "b")
    assert log_of(api.store, "d")[:-1] == before[3:]
    assert_settled([api], store_url, "d", **EVIDENCE)


def test_a_purge_withdraws_the_outcomes_of_a_removed_cause_for_good(api, other, store_url):
    doomed, _ = report(api, "c", q0="yes"), report(other, "a", q0="no")
    before, without_c = beliefs(api, "d"), POOL | {"hypotheses": POOL["hypotheses"][:2]}
    api.put("/v1/pools/d", without_c)
    assert beliefs(other, "d").keys() == {"a", "b"}
    api.put("/v1/pools/d", POOL)
    assert beliefs(other, "d") == pytest.approx(before)

    api.put("/v1/pools/d", without_c)
    kept = log_of(api.store, "d")[1:]
    api.post("/v1/pools/d/purge")
    assert log_of(api.store, "d") == kept
    other.turn(doomed, "q1")
    assert log_of(api.store, "d") == kept
    api.put("/v1/pools/d", POOL)
    settled = assert_settled([api, other], store_url, "d")
    assert settled["c"] == pytest.approx(settled["b"])


def test_a_users_purge_withdraws_nobodys_outcome(one):
    report(one, "c", "bo")
    token, question = token_of(one, "ana"), {"text": "Mine?", "likelihood": {"c": 0.9}}
    one.put("/v1/users/ana/pools/d/questions/own", question, token=token)
    one.delete("/v1/users/ana/pools/d/questions/own", token=token)
    one.post("/v1/users/ana/pools/d/purge", token=token)
    assert len(log_of(one.store, "d")) == 1


def test_a_purge_leaves_no_key_of_its_question_even_after_a_later_undo(api):
    def learned():
        return Delta.merge(changelog.deltas_in(log_of(api.store, "d", keys.LEARNING))).keys

    def of_q1():
        return [key for key in learned() if key - key % statistics.ROW == statistics.question(1)]

    session = api.start(pool="d", goal="question 1")
    for question in ("q0", "q1", "q2"):
        api.turn(session, question)
    api.delete("/v1/pools/d/questions/q1")
    assert of_q1()
    api.post("/v1/pools/d/purge")
    assert not of_q1()
    for question in ("q1", "q2", "q0"):
        api.delete(f"{session}/turns/{question}")
        assert not of_q1()
    assert not learned().size


def test_a_third_cause_in_a_diagnosticity_pool_stops_no_session(api, other):
    api.put("/v1/pools/two", PRINTER | {"settings": {"criterion": "diagnosticity"}})
    under_way = other.start(pool="two")
    report(api, "toner", pool="two", light="yes")
    assert suggested(other.turn(under_way, "light"))
    assert suggested(other.get(other.start("bo", "two")))
    api.put("/v1/pools/two/questions/smell", {"text": "Does it smell?"})
    assert "toner" in beliefs(other, "two")


def test_an_import_never_counts_a_log_entry_by_entry(one, sqlite_url):
    fill_log(one.store, "d", made_cases(200))
    backup.export(one.store, file := io.BytesIO())
    with Api(sqlite_url) as copy:
        statements = []
        copy.store._db.set_trace_callback(statements.append)
        backup.restore(copy.store, file)
        assert not [each for each in statements if "count(*)" in each]
        assert beliefs(copy, "d", **EVIDENCE) == pytest.approx(beliefs(one, "d", **EVIDENCE))
