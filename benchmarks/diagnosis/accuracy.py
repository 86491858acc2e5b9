"""How often the leading hypothesis is right, and whether a session knows when it is."""

from pathlib import Path

import numpy as np
from msgspec.structs import replace

from asknext.arrays import Ints, Mask
from asknext.pools.answers import UNASKED
from asknext.ranking.stopping import Stop
from asknext.state.model import Model
from asknext.state.pool import Pool
from asknext_lab import Estimate
from asknext_lab.results.transcript import Transcript
from benchmarks.diagnosis.tables import Split, play, split

TUNED = ("dxy:answer", "mz4:answer", "soybean:no", "mushroom")
OTHERS = ("soybean:answer", "soybean", "audiology", "awa", "symcat90")


def after_ten_questions(data: Path) -> None:
    """Accuracy after 3, 4, 5, 10 and all questions; sessions confident by the tenth, and how many rightly."""
    pooled = []
    for name in TUNED + OTHERS:
        table = split(data, name)
        told = play(table, 10)
        right, (confident, asked) = _right(told), _when_confident(told)
        pooled += [confident] if name in TUNED else []
        print(
            f"{name:16}{right.shape[1]:5} cases",
            *(f"{right[turns].mean():.3f}" for turns in (3, 4, 5)),
            _share(right[10]),
            f"{_right_given_everything(table).mean():.3f}",
            f"confident {len(confident) / right.shape[1]:.2f}, after {asked.mean():.1f}: {_share(confident)}",
            sep="  ",
        )
    print(f"Rightly confident, pooled over {', '.join(TUNED)}: {_share(np.concatenate(pooled))}")


def with_flipped_answers(data: Path) -> None:
    """With one answer in ten flipped, over 5 seeds: accuracy after 20 questions, and when first confident."""
    for name in ("soybean:no", "soybean:answer", "soybean", "mushroom"):
        table = split(data, name)
        runs = [play(table, 20, wrong=0.1, seed=seed) for seed in range(5)]
        accuracy = Estimate.of([_right(told)[20].mean() for told in runs])
        print(f"{name:16}{accuracy}  {Estimate.of([_when_confident(told)[0].mean() for told in runs])}")


def with_unlisted_causes(data: Path) -> None:
    """Sessions told within 20 questions that nothing fits: with a listed cause, an unlisted, or at random."""
    for name in ("soybean:no", "awa"):
        pool, cases = split(data, name)
        spec, unlisted = pool.revision.spec, []
        for number, cause in enumerate(pool.hypotheses.ids):
            others = [case for case in spec.cases if case.hypothesis != cause]
            without = Pool.of(replace(spec, hypotheses=[], cases=others))
            unlisted.append(_alarms(without, cases.answers[cases.causes == number].astype(np.int64)))
        random = _alarms(pool, np.random.default_rng(0).integers(2, size=(200, len(pool))))
        listed = _alarms(pool, cases.answers.astype(np.int64))
        print(f"{name:16}{_share(listed)}  {_share(np.concatenate(unlisted))}  {_share(random)}")


def _alarms(pool: Pool, answers: Ints) -> Mask:
    belief, left, alarms = (
        Model.of(pool).start_belief(len(answers)),
        answers.copy(),
        np.zeros(len(answers), dtype=bool),
    )
    for _ in range(20):
        best = np.where(left == UNASKED, -1, belief.information_gain).argmax(axis=1, keepdims=True)
        belief = belief.update(best, np.take_along_axis(left, best, axis=1))
        np.put_along_axis(left, best, UNASKED, axis=1)
        alarms |= belief.nothing_fits
    return alarms


def _right_given_everything(table: Split) -> Mask:
    """Of a large table, about 500 cases evenly spaced."""
    rows = slice(None, None, max(1, len(table.cases.causes) // 500))
    answers = table.cases.answers[rows].astype(np.int64)
    questions = np.broadcast_to(np.arange(len(table.pool)), answers.shape)
    belief = Model.of(table.pool).start_belief(len(answers)).update(questions, answers)
    return np.asarray(belief.probabilities.argmax(axis=1) == table.cases.causes[rows])


def _right(told: list[Transcript]) -> Mask:
    return np.concatenate([wave.right for wave in told], axis=1)


def _when_confident(told: list[Transcript]) -> tuple[Mask, Ints]:
    """Of the sessions that became confident: whether they were right then, and the questions that it took."""
    sessions = np.flatnonzero(np.concatenate([wave.stop for wave in told]) == Stop.CONFIDENT)
    asked = np.concatenate([wave.stopped_after for wave in told])[sessions]
    return _right(told)[asked, sessions], asked


def _share(hits: Mask) -> str:
    """With a 95% interval."""
    return f"{hits.mean():.3f} ± {1.96 * hits.std() / np.sqrt(len(hits)):.3f}"
