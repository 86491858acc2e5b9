"""Turns, corrections, undos and edits on two workers, against a model made of dicts."""

import itertools
from collections import Counter

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from asknext_api.persistence import changelog
from tests.support.api import suggested

SHARED, OWN = ["a", "b", "c"], "own"
workers, users = st.sampled_from([0, 1]), st.sampled_from(["ana", "bo"])
questions, ratings = st.sampled_from([*SHARED, OWN]), st.sampled_from([True, False, None])


class Game(RuleBasedStateMachine):
    """Each user has one session. The question `own` is Ana's private one."""

    def __init__(self, apis, name):
        super().__init__()
        self.apis, self.pool, self.anas = apis, f"/v1/pools/{name}", f"/v1/users/ana/pools/{name}"
        apis[0].put(self.pool, {"questions": [{"id": each, "text": each} for each in SHARED]})
        self.sessions = {user: apis[0].start(user, name) for user in ("ana", "bo")}
        self.texts = {each: each for each in [*SHARED, OWN]}
        self.present, self.turns = set(SHARED), {"ana": {}, "bo": {}}

    def visible(self, user):
        return self.present - ({OWN} if user == "bo" else set())

    @rule(
        worker=workers,
        user=users,
        question=questions,
        answer=st.sampled_from(["yes", "no", "unknown"]),
        useful=ratings,
    )
    def turn(self, worker, user, question, answer, useful):
        path, turns = f"{self.sessions[user]}/turns/{question}", self.turns[user]
        if question in self.visible(user):
            self.apis[worker].put(path, {"answer": answer, "useful": useful})
            turns[question] = (answer, useful)
        elif question not in turns:
            self.apis[worker].put(path, {"answer": answer}, status=404)

    @rule(worker=workers, user=users, question=questions, useful=ratings)
    def rate_late(self, worker, user, question, useful):
        path, turns = f"{self.sessions[user]}/turns/{question}", self.turns[user]
        if question not in turns:
            self.apis[worker].patch(path, {"useful": useful}, status=404)
        elif question in self.visible(user):
            self.apis[worker].patch(path, {"useful": useful})
            turns[question] = (turns[question][0], useful)

    @rule(worker=workers, user=users, question=questions)
    def undo(self, worker, user, question):
        known = self.turns[user].pop(question, None) or question in self.visible(user)
        self.apis[worker].delete(f"{self.sessions[user]}/turns/{question}", status=200 if known else 404)

    @rule(worker=workers, question=questions)
    def add_or_remove(self, worker, question):
        path = f"{self.anas if question == OWN else self.pool}/questions/{question}"
        if question in self.present:
            self.apis[worker].delete(path)
        else:
            self.apis[worker].put(path, {"text": self.texts[question]})
        self.present ^= {question}

    @rule(worker=workers, order=st.permutations(SHARED), topic=st.sampled_from([None, "x", "y"]))
    def rewrite(self, worker, order, topic):
        rewritten = [{"id": each, "text": f"{each}, {topic}?", "topic": topic} for each in order]
        self.apis[worker].put(self.pool, {"questions": rewritten})
        self.texts |= {each["id"]: each["text"] for each in rewritten}
        self.present |= set(SHARED)

    @rule(worker=workers)
    def learning_is_a_recount_of_the_turns(self, worker):
        said = [
            (question, useful) for turns in self.turns.values() for question, (_, useful) in turns.items()
        ]
        times = Counter(said)
        expected = {
            name: (
                sum(times[name, each] for each in (True, False, None)),
                times[name, True] + times[name, False],
                times[name, True],
            )
            for name, _ in said
            if name in self.present
        }
        assert self.apis[worker].counts(self.anas) == expected

    @invariant()
    def sessions_match(self):
        for user, turns in self.turns.items():
            session = self.apis[len(turns) % 2].get(self.sessions[user])
            assert [(t["question"], (t["answer"], t["useful"])) for t in session["turns"]] == list(
                turns.items()
            )
            assert set(suggested(session)) == self.visible(user) - turns.keys()

    def teardown(self):
        for worker in (0, 1):
            self.learning_is_a_recount_of_the_turns(worker)


def test_the_service_agrees_with_a_plain_model(api, other, monkeypatch):
    monkeypatch.setattr(changelog, "_SHARED", (4, 1))
    monkeypatch.setattr(changelog, "_PRIVATE", (2, 1))
    names = (f"pool{number}" for number in itertools.count())
    run_state_machine_as_test(
        lambda: Game([api, other], next(names)),
        settings=settings(
            max_examples=10,
            stateful_step_count=40,
            deadline=None,
            derandomize=True,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
