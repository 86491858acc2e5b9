"""What `asknext pools` prints."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import get_args

from rich.table import Column, Table

from asknext.files.reading import counted
from asknext.lint import Finding
from asknext.pools.answers import answers_of
from asknext.pools.spec import YES_NO, PoolSpec, Question, hypothesis_ids
from asknext.report import Balance, QTable, Report, Verdict
from asknext_cli.terminal import console, plain

_QUESTIONS = 500  # shown of a pool
_MOVES = 8  # rows of the Q-table shown


def print_list(pools: list[tuple[str, str]]) -> None:
    """Pools' names and titles."""
    if pools:
        _table(["pool", "title"], pools)
    else:
        _line("There are no pools here. Add one with: asknext pools add FILE")


def print_pool(spec: PoolSpec) -> None:
    """A pool's questions, hypotheses and decisions."""
    _line(_summary(spec), "bold")
    if spec.description:
        _line(spec.description.strip())
    if spec.extends:
        _line(f"Extends {spec.extends}" + (f", hiding {', '.join(spec.hide)}." if spec.hide else "."))
    _table(["id", "topic", "question", "p_yes", "cost"], map(_question_row, spec.questions[:_QUESTIONS]))
    if len(spec.questions) > _QUESTIONS:
        _line(f"and {len(spec.questions) - _QUESTIONS:,} more, which --json prints")
    texts = {each.id: each.text for each in spec.hypotheses}
    cases = Counter(case.hypothesis for case in spec.cases)
    _table(
        ["hypothesis", "text", "cases"],
        ((name, texts.get(name) or "", str(cases[name] or "")) for name in hypothesis_ids(spec)),
    )
    _table(["decision", "text"], ((each.id, each.text or "") for each in spec.decisions))


def _question_row(question: Question) -> list[str]:
    """What is at its default is left empty."""
    answers = answers_of(question)
    return [
        str(question.id),
        question.topic or "",
        question.text if answers == YES_NO else f"{question.text} ({', '.join(answers) or 'open'})",
        "" if question.p_yes == 0.5 else f"{question.p_yes:g}",
        "" if question.cost == 1 else f"{question.cost:g}",
    ]


def print_findings(spec: PoolSpec, findings: list[Finding]) -> None:
    """Each flaw, with what to do about it."""
    _line(_summary(spec), "bold")
    for finding in findings:
        _line(f"\n{finding.kind}: {', '.join(finding.ids)}", "yellow")
        _line(finding.advice)
    _line(f"\nFound {counted(len(findings), 'flaw')}." if findings else "Found no flaws.")


def print_report(report: Report, limit: int) -> None:
    """The questions by verdict, the pool's balance, and what the Q-table would ask next."""
    totals = f"{counted(report.asked, 'turn')}, {report.rated:,} rated, {report.useful:,} useful"
    _line(f"{report.title}: {totals}" if report.title else totals, "bold")
    for verdict in get_args(Verdict):
        questions = [each for each in report.questions if each.verdict == verdict]
        _table(
            [f"{verdict} ({len(questions):,})", "asked", "useful", "gain", "utility", "sn"],
            (
                (
                    q.text,
                    str(q.asked),
                    f"{q.useful}/{q.rated}",
                    f"{q.gain:.2f}",
                    f"{q.utility:.2f}",
                    f"{q.sn:.2f}",
                )
                for q in questions[:limit]
            ),
        )
        if len(questions) > limit:
            _line(f"and {len(questions) - limit:,} more")
    _print_balance(report.balance)
    if report.rated:
        _print_moves(report.q_table)


def _print_balance(balance: Balance) -> None:
    if balance.equilibrium:
        distance, even = f"{balance.distance:.2f}", f"{balance.equilibrium:.2f}"
        _line(f"\nBalance: {distance} bits from the equilibrium of {even}, where every yes is as likely.")
        _line(
            f"A yes or no carries {balance.mean_answer_entropy:.2f} bits on average; an even bet carries 1."
        )


def _print_moves(table: QTable) -> None:
    best = [
        (max(values), after, table.ask[values.index(max(values))])
        for after, values in zip(table.after, table.values, strict=True)
        if any(values)
    ]
    rows = ((after, ask, f"{value:.2f}") for value, after, ask in sorted(best, reverse=True)[:_MOVES])
    _table(["after", "best to ask from", "bit·utils"], rows)


def _summary(spec: PoolSpec) -> str:
    sizes = {"cause": len(hypothesis_ids(spec)), "decision": len(spec.decisions), "case": len(spec.cases)}
    parts = [counted(len(spec.questions), "question"), *(counted(n, noun) for noun, n in sizes.items() if n)]
    return (f"{spec.title}: " if spec.title else "") + ", ".join(parts)


def _line(text: str, style: str | None = None) -> None:
    console().print(plain(text), style=style)


def _table(headings: list[str], rows: Iterable[Sequence[str]]) -> None:
    """Print the columns that hold something, and nothing if there are no rows."""
    cells = list(rows)
    used = [at for at in range(len(headings)) if any(row[at] for row in cells)]
    table = Table(*(Column(headings[at], overflow="fold") for at in used), box=None, pad_edge=False)
    for row in cells:
        table.add_row(*(plain(row[at]) for at in used))
    if cells:
        console().print("", table)
