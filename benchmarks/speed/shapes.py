"""Made-up pools of any size."""

from typing import Any

import numpy as np

_VOCABULARY = 2_000
_TOPICS = 8
_LIKELIHOODS = 20  # hypotheses that a question speaks of, at most
_YESES = 6  # in a case


def word(number: int) -> str:
    """A made-up word."""
    return "".join("bdfgklmnprtvz"[number // 13**place % 13] + "aeo"[place] for place in range(3))


def made_pool(questions: int, hypotheses: int = 0, cases: int = 0, seed: int = 0) -> dict[str, Any]:
    """Questions q0, q1, … With hypotheses, they get likelihoods, or if there are cases, learn from those."""
    rng = np.random.default_rng(seed)
    texts = rng.zipf(1.3, (questions, 6)) % _VOCABULARY
    rows: list[dict[str, Any]] = [
        {"id": f"q{at}", "text": " ".join(map(word, text)) + "?", "topic": f"t{at % _TOPICS}", "p_yes": p_yes}
        for at, (text, p_yes) in enumerate(
            zip(texts.tolist(), rng.beta(1, 2, questions).round(3).tolist(), strict=True)
        )
    ]
    if not hypotheses:
        return {"questions": rows}
    names = [f"h{number}" for number in range(hypotheses)]
    for row in rows:
        spoken = rng.choice(hypotheses, min(hypotheses, _LIKELIHOODS), replace=False)
        row |= (
            {"blank": "no"} if cases else {"likelihood": {names[at]: round(rng.random(), 2) for at in spoken}}
        )
    typical = rng.integers(questions, size=(hypotheses, 3 * _YESES))
    causes = rng.integers(hypotheses, size=cases)
    yeses = typical[causes[:, np.newaxis], rng.integers(3 * _YESES, size=(cases, _YESES))]
    return {
        "questions": rows,
        "hypotheses": [{"id": name} for name in names],
        "decisions": [{"id": f"fix-{name}", "payoffs": {name: 100}} for name in names[:10]],
        "cases": [
            {"hypothesis": names[cause], "answers": {f"q{at}": "yes" for at in said}}
            for cause, said in zip(causes.tolist(), yeses.tolist(), strict=True)
        ],
    }
