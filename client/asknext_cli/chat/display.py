"""How a session looks on the screen."""

from asknext_cli.chat.screen import INDENT, say
from asknext_cli.chat.state import Question
from asknext_client import Hypothesis, Session, Suggestion, Turn

_BAR = 20  # characters
_LEADING = 3
_NEGLIGIBLE = 0.005  # a probability that would show as 0%


def question(session: Session, asked: Question) -> None:
    """A question under its number, with its author's help."""
    number = f"{len(session.turns) + 1}. "
    say()
    say(asked.text, "strong", lead=number)
    if asked.help:
        say(asked.help, "faint", lead=" " * len(number))


def causes(session: Session, changes: bool = True) -> None:
    """The leading causes, with the percentage points that the last turn added to each."""
    for cause in leading(session):
        points = round(100 * cause.change) if changes else 0
        say(
            cause.text + (f" ({points:+})" if points else ""),
            lead=f"{INDENT}{percent(cause.probability):>4} ",
        )
    if session.nothing_fits and session.advice and not session.done:
        say(session.advice, "warning")


def insight(session: Session) -> None:
    """Insight so far: as a bar, where there is a threshold to fill."""
    if session.threshold:
        filled = int(_BAR * min(session.insight / session.threshold, 1))
        say(f"Insight [{'#' * filled:-<{_BAR}}] {session.insight:.1f} of {session.threshold:g}", "good")
    elif session.insight:
        say(f"Insight {session.insight:.1f}", "good")


def verdict(session: Session) -> None:
    """Why the session may stop, and what it found."""
    say()
    say(session.advice or "The session is done.", "strong", lead="")
    if session.hypotheses and not session.nothing_fits:
        say(f"Most likely: {with_chance(session.hypotheses[0])}")
        if session.decision:
            say(f"Best decision: {decision(session)}")


def why(session: Session, suggestion: Suggestion) -> None:
    """What put a question where it is."""
    say(suggestion.reason)
    terms = ", ".join(f"{name} {_figure(value)}" for name, value in suggestion.parts.items())
    say(f"Score {_figure(suggestion.score)}: {terms}. Cost {suggestion.cost:g}.", "faint")
    if session.decision:
        say(f"Best decision so far: {decision(session)}", "faint")


def recap(session: Session) -> None:
    """Where a session was left."""
    say()
    for number, turn in list(enumerate(session.turns, 1))[-_LEADING:]:
        say(f"{turn.text or turn.question} {said(turn) or turn.note}", "faint", lead=f"{number}. ")
    causes(session, changes=False)
    insight(session)


def leading(session: Session) -> list[Hypothesis]:
    """The few causes that are worth a line each."""
    return [each for each in session.hypotheses[:_LEADING] if each.probability >= _NEGLIGIBLE]


def said(turn: Turn) -> str:
    """A turn's answer in words, which is empty where a note stands for it."""
    if turn.answer == "unknown":
        return "don't know"
    return turn.answer or ("" if turn.note else "skipped")


def decision(session: Session) -> str:
    """The best decision, and what it is expected to pay."""
    assert session.decision
    return f"{session.decision.text} (expected payoff {round(session.decision.expected_payoff, 1):,.12g})"


def with_chance(cause: Hypothesis) -> str:
    """A cause and its probability."""
    return f"{cause.text} ({percent(cause.probability)})"


def percent(probability: float) -> str:
    """A probability that is not rounded up to certainty."""
    return ">99%" if probability > 0.99 else f"{probability:.0%}"


def _figure(value: float | None) -> str:
    return "unbounded" if value is None else f"{value:.2f}"
