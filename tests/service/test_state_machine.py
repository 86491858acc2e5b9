"""Turns, edits, outcomes and withdrawals on two workers, against models made of dicts."""

import itertools
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from asknext import hyperparameters as hp
from asknext.diagnosis.outcomes import unpack_replies
from asknext.pools.answers import UNKNOWN
from asknext_api.persistence import changelog, keys, outcome_replica
from asknext_api.persistence.records import OutcomeEntry, unpack
from tests.support.api import beliefs, suggested
from tests.support.outcomes import assert_settled, log_of
from tests.support.processes import wait_until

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
        """A removed question returns with the text that it had, since with another it would be a new one."""
        self.texts |= {each: f"{each}, {topic}?" for each in order if each in self.present}
        rewritten = [{"id": each, "text": self.texts[each], "topic": topic} for each in order]
        self.apis[worker].put(self.pool, {"questions": rewritten})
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


USERS = ["ana", "bo", "cy"]
TEXTS = ["Is it raining?", "Does the fan spin?", "Were you asleep?"]
picks, answers = st.integers(0, 11), st.sampled_from(["yes", "no", "unknown"])
names = st.sampled_from(["n0", "n1", "n2", "n3", "n4"])


@dataclass(eq=False)
class Thing:
    """A question or a cause, which is the same one whatever it is called, until it is purged."""

    name: str
    text: str | None = None
    present: bool = True
    purged: bool = False


@dataclass
class Case:
    cause: Thing
    answers: dict[Thing, str]
    is_vote: bool


@dataclass
class Visit:
    user: str
    path: str
    turns: dict[Thing, tuple[str, bool | None]] = field(default_factory=dict)
    cause: Thing | None = None
    case: Case | None = None


def present(things):
    return [each for each in things if each.present]


def picked(things, pick):
    return things[pick % len(things)]


class Diagnosis(RuleBasedStateMachine):
    """Each user has two sessions in a pool of causes. Calls come from the admin, or with the user's token."""

    def __init__(self, apis, store_url, name):
        super().__init__()
        self.apis, self.store_url, self.name, self.pool = apis, store_url, name, f"/v1/pools/{name}"
        self.questions = [Thing(f"n{number}", text) for number, text in enumerate(TEXTS)]
        self.causes = [Thing(f"n{number}") for number in range(3)]
        self.upload(0)
        self.tokens = {user: self.new_token(user) for user in USERS}
        self.visits = [self.new_visit(user) for user in USERS * 2]
        self.deleted = []  # sessions, whose turns still count
        for number in range(len(self.visits)):
            self.turn(number % 2, number, number, "yes", True, by_token=False)
        for visit, cause in enumerate([0, 0, 1, 0, 1, 2]):  # Ana names the first cause twice
            self.conclude(visit % 2, visit, cause, by_token=cause == 0)

    def user_id(self, user):
        return f"{user}-of-{self.name}"

    def new_token(self, user):
        return self.apis[0].post(f"/v1/users/{self.user_id(user)}/tokens", {})["token"]

    def new_visit(self, user):
        return Visit(user, self.apis[1].start(self.user_id(user), self.name))

    def token(self, visit, by_token):
        return self.tokens[visit.user] if by_token else None

    def upload(self, worker, renamed=None, was=None):
        def named(thing):
            return {"id": thing.name} | ({"was": was} if thing is renamed else {})

        questions = [named(each) | {"text": each.text} for each in present(self.questions)]
        causes = [named(each) | {"prior": 1} for each in present(self.causes)]
        self.apis[worker].put(self.pool, {"questions": questions, "hypotheses": causes})

    def answers_in(self, visit):
        return {question: answer for question, (answer, _) in visit.turns.items() if question.present}

    def correct(self, visit, by_token):
        if visit.case and (visit.case.is_vote or not by_token):
            visit.case.answers = self.answers_in(visit)

    @rule(worker=workers, visit=picks, question=picks, answer=answers, useful=ratings, by_token=st.booleans())
    def turn(self, worker, visit, question, answer, useful, by_token):
        visit, question = picked(self.visits, visit), picked(present(self.questions), question)
        reply = {"answer": answer, "useful": useful}
        self.apis[worker].put(f"{visit.path}/turns/{question.name}", reply, token=self.token(visit, by_token))
        if visit.turns.get(question) != (answer, useful):
            visit.turns[question] = answer, useful
            self.correct(visit, by_token)

    @rule(worker=workers, visit=picks, question=picks, by_token=st.booleans())
    def undo(self, worker, visit, question, by_token):
        visit = picked(self.visits, visit)
        question = picked(present(visit.turns) or present(self.questions), question)
        self.apis[worker].delete(f"{visit.path}/turns/{question.name}", token=self.token(visit, by_token))
        if visit.turns.pop(question, None):
            self.correct(visit, by_token)

    @rule(question=picks, answer=answers, useful=st.booleans())
    def rate_all_at_once(self, question, answer, useful):
        def rate(visit):
            self.turn(visit % 2, visit, question, answer, useful, by_token=False)

        with ThreadPoolExecutor(len(self.visits)) as threads:
            list(threads.map(rate, range(len(self.visits))))

    @rule(worker=workers, visit=picks, cause=picks, by_token=st.booleans())
    def conclude(self, worker, visit, cause, by_token):
        visit, cause = picked(self.visits, visit), picked(present(self.causes), cause)
        body, token = {"hypothesis": cause.name.upper()}, self.token(visit, by_token)
        assert self.apis[worker].put(f"{visit.path}/outcome", body, token=token)["outcome"] == cause.name
        if not (by_token and visit.case and visit.cause is cause):
            visit.cause, visit.case = cause, None
            if not (by_token and visit.user in self.voters(cause)):
                visit.case = Case(cause, self.answers_in(visit), is_vote=by_token)

    @rule(worker=workers, visit=picks, by_token=st.booleans())
    def delete_outcome(self, worker, visit, by_token):
        visit = picked(self.visits, visit)
        self.apis[worker].delete(f"{visit.path}/outcome", token=self.token(visit, by_token))
        visit.cause = visit.case = None

    @rule(worker=workers, visit=picks, by_token=st.booleans())
    def delete_session(self, worker, visit, by_token):
        visit = picked(self.visits, visit)
        self.apis[worker].delete(visit.path, token=self.token(visit, by_token))
        self.start_again([visit])

    @rule(worker=workers, user=st.sampled_from(USERS))
    def delete_user(self, worker, user):
        self.apis[worker].delete(f"/v1/users/{self.user_id(user)}")
        self.tokens[user] = self.new_token(user)
        self.start_again([each for each in self.visits if each.user == user])

    def start_again(self, visits):
        self.deleted += visits
        self.visits = [self.new_visit(each.user) if each in visits else each for each in self.visits]

    @rule(worker=workers, of_causes=st.booleans(), thing=picks, name=names)
    def rename(self, worker, of_causes, thing, name):
        things = self.causes if of_causes else self.questions
        if name not in [each.name for each in things]:
            thing = picked(present(things), thing)
            was, thing.name = thing.name, name
            self.upload(worker, thing, was)

    @rule(worker=workers, of_causes=st.booleans(), thing=picks)
    def remove_or_restore(self, worker, of_causes, thing):
        things = self.causes if of_causes else self.questions
        thing = picked(things, thing)
        if present(things) != [thing]:
            thing.present = not thing.present
            self.upload(worker)

    @rule(worker=workers)
    def reorder(self, worker):
        self.questions.reverse()
        self.causes.append(self.causes.pop(0))
        self.upload(worker)

    @rule(worker=workers)
    def purge(self, worker):
        self.apis[worker].post(f"{self.pool}/purge")
        for things in (self.questions, self.causes):
            for place, thing in enumerate(things):
                if not thing.present:
                    thing.purged, things[place] = True, Thing(thing.name, thing.text, present=False)

    def cases(self):
        return [each.case for each in self.visits if each.case and not each.case.cause.purged]

    def voters(self, cause):
        return {each.user for each in self.visits if each.case and each.case.is_vote and each.cause is cause}

    @invariant()
    def priors_are_a_recount_of_the_standing_outcomes(self):
        causes, weights = present(self.causes), {}
        pseudo_count = max(hp.PRIORS_PSEUDO_COUNT / len(causes), hp.PRIOR_PER_HYPOTHESIS)
        for cause in causes:
            votes = len(self.voters(cause))
            whole = sum(case.cause is cause and not case.is_vote for case in self.cases())
            weights[cause.name] = pseudo_count + whole + votes * min(1, votes / hp.QUORUM)
        expected = pytest.approx({name: weight / sum(weights.values()) for name, weight in weights.items()})
        for api in self.apis:
            wait_until(lambda api=api: beliefs(api, self.name) == expected, 10)

    @invariant()
    def the_log_holds_each_standing_outcome_with_its_answers(self):
        api = self.apis[0]
        api.get(self.visits[0].path)
        pool = api.db.pools.get(keys.pool_partition(self.name)).model.pool
        stored = [unpack(entry, OutcomeEntry).outcome for entry in log_of(api.store, self.name)]

        def as_stored(outcome):
            _, places, codes = unpack_replies(pool, [outcome])
            words = {UNKNOWN: "unknown"} | {pool.kinds[0].code(word): word for word in ("yes", "no")}
            said = frozenset((pool.ids[at], words[code]) for at, code in zip(places, codes, strict=True))
            return pool.hypotheses.follow(outcome.cause, outcome.generation), bool(outcome.voter), said

        def as_modelled(case):
            said = frozenset((each.name, case.answers[each]) for each in present(case.answers))
            return case.cause.name if case.cause.present else None, case.is_vote, said

        assert Counter(map(as_stored, stored)) == Counter(map(as_modelled, self.cases()))

    @rule(answer=st.sampled_from(["yes", "no"]))
    def both_workers_come_to_believe_what_a_new_one_does(self, answer):
        evidence = {each.name: answer for each in present(self.questions)}
        assert_settled(self.apis, self.store_url, self.name, **evidence)

    @rule(worker=workers)
    def learning_is_a_recount_of_the_turns(self, worker):
        expected = {}
        for question in present(self.questions):
            said = [each.turns[question][1] for each in self.visits + self.deleted if question in each.turns]
            if said:
                expected[question.name] = len(said), len(said) - said.count(None), said.count(True)
        assert self.apis[worker].counts(self.pool) == expected

    def teardown(self):
        self.both_workers_come_to_believe_what_a_new_one_does("yes")
        self.remove_or_restore(0, of_causes=True, thing=0)
        self.purge(1)
        self.the_log_holds_each_standing_outcome_with_its_answers()
        for worker in (0, 1):
            self.learning_is_a_recount_of_the_turns(worker)


def run(machine, examples):
    """`machine` makes one, given a name for its pool."""
    pools = (f"pool{number}" for number in itertools.count())
    run_state_machine_as_test(
        lambda: machine(next(pools)),
        settings=settings(
            max_examples=examples,
            stateful_step_count=40,
            deadline=None,
            derandomize=True,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )


def test_the_service_agrees_with_a_plain_model(api, other, monkeypatch):
    monkeypatch.setattr(changelog, "_SHARED", (4, 1))
    monkeypatch.setattr(changelog, "_PRIVATE", (2, 1))
    run(lambda name: Game([api, other], name), examples=10)


def test_outcomes_agree_with_a_plain_model_through_edits_and_withdrawals(api, other, store_url, monkeypatch):
    monkeypatch.setattr(hp, "QUORUM", 2)
    monkeypatch.setattr(changelog, "_SHARED", (16, 4))
    monkeypatch.setattr(outcome_replica, "_KEPT_WITHDRAWALS", 2)
    monkeypatch.setattr(outcome_replica, "_QUICK_FIT_CELLS", 0)
    monkeypatch.setattr(outcome_replica, "_REST", 0)
    run(lambda name: Diagnosis([api, other], store_url, name), examples=5)
