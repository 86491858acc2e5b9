"""Outcomes that users report with their own tokens. Nobody vouches for those, so they count by agreement."""

from collections import defaultdict
from collections.abc import Hashable

from asknext import hyperparameters as hp


class Votes:
    """A user has one vote for each cause: the first outcome in which they named it."""

    def __init__(self) -> None:
        self._outcomes: dict[str, dict[str, list[Hashable]]] = defaultdict(dict)  # by cause, then by voter

    def add(self, cause: str, voter: str, key: Hashable) -> None:
        self._outcomes[cause].setdefault(voter, []).append(key)

    def remove(self, cause: str, voter: str, key: Hashable) -> None:
        voters = self._outcomes[cause]
        voters[voter].remove(key)
        if not voters[voter]:
            del voters[voter]

    def vote_of(self, cause: str, voter: str) -> Hashable | None:
        """The key of the outcome that is this user's vote for the cause."""
        keys = self._outcomes.get(cause, {}).get(voter)
        return keys[0] if keys else None

    def votes(self, cause: str) -> list[Hashable]:
        """The keys of all the votes for a cause."""
        return [keys[0] for keys in self._outcomes.get(cause, {}).values()]

    def weight(self, cause: str) -> float:
        """Of each vote for the cause, in cases: min(1, voters ÷ quorum)."""
        return min(1.0, len(self._outcomes.get(cause, ())) / hp.QUORUM)
