"""A running service as a host. It plays in a scratch pool, so live learning is never touched."""

import contextlib
import dataclasses
import secrets
from collections.abc import Iterator

import msgspec
import numpy as np

from asknext.arrays import NO_RATING, Array, Ints, Mask
from asknext.pools.answers import NO_ANSWER, UNASKED, UNKNOWN
from asknext.pools.spec import UNKNOWN_ANSWER
from asknext.ranking.stopping import ADVICE
from asknext.state.pool import Pool
from asknext_client import Client
from asknext_lab.backends.host import Contender, Host, Opening

_STOPS: dict[str | None, int] = {done: stop for stop, (done, _) in ADVICE.items()}


@contextlib.contextmanager
def service(client: Client, pool: Pool, contender: Contender) -> Iterator[Host]:
    """A host for waves of one. On leaving, the scratch pool and its users are removed."""
    name, users = f"simulation-{secrets.token_hex(8)}", set()

    def host(opening: Opening) -> _Session:
        users.add(user := f"{name}-{opening.who.people.item()}")
        return _Session(client, user, name, pool, contender, opening)

    try:
        client.put_pool(name, msgspec.to_builtins(pool.revision.spec))
        yield host
    finally:
        client.delete_pool(name)
        for user in users:
            client.erase_user(user)


class _Session:
    def __init__(
        self, client: Client, user: str, name: str, pool: Pool, contender: Contender, opening: Opening
    ) -> None:
        self.client, self.pool = client, pool
        self.hypotheses = pool.hypotheses.ids
        self.limit = max(len(self.hypotheses), opening.reads)
        self.late: dict[str, bool] = {}
        facts = zip(opening.facts[0][0], opening.facts[1][0], strict=True) if opening.facts else ()
        client.close()  # each person connects afresh, and so may reach another worker
        self.view = client.start(
            user,
            name,
            goal=opening.goals[0] if opening.goals else None,
            answers={pool.ids[at]: self._word(at, answer) for at, answer in facts if answer != UNASKED},
            seed=opening.who.seeds.item(),
            limit=self.limit,
            **dataclasses.asdict(contender),
        )

    def standing(self) -> tuple[Ints, Array]:
        belief = {each.id: each.probability for each in self.view.hypotheses}
        probabilities = np.array([[belief[name] for name in self.hypotheses]])
        return np.array([_STOPS[self.view.done]]), probabilities

    def keep(self, rows: Mask) -> None:
        """A wave of one goes on whole, or not at all."""

    def offers(self) -> Ints:
        return np.array([[self.pool.positions[each.question] for each in self.view.suggestions] or [-1]])

    def utility(self, questions: Ints) -> Array:
        question = self.pool.ids[questions.item()]
        return np.array([each.utility for each in self.view.suggestions if each.question == question])

    def reply(self, questions: Ints, answers: Ints, ratings: Ints, late: Mask) -> Array:
        at, answer, rating = questions.item(), answers.item(), ratings.item()
        noted = self.pool.is_open[at] and answer >= 0
        if late.item():
            self.late[self.pool.ids[at]] = bool(rating)
        self.view = self.client.answer(
            self.view.id,
            self.pool.ids[at],
            None if noted or answer == NO_ANSWER else self._word(at, answer),
            useful=None if late.item() or rating == NO_RATING else bool(rating),
            note="A simulated note." if noted else None,
            limit=self.limit,
        )
        return np.array([self.view.turns[-1].surprise])

    def close(self, outcomes: Ints) -> None:
        for question, useful in self.late.items():
            self.client.amend(self.view.id, question, useful=useful)
        if outcomes.item() >= 0:
            self.client.set_outcome(self.view.id, self.hypotheses[outcomes.item()])

    def _word(self, position: int, answer: int) -> str:
        return UNKNOWN_ANSWER if answer == UNKNOWN else self.pool.answers[position][answer]
