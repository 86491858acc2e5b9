"""What the text in a cell means, however a person or a spreadsheet spelled it."""

import re
import unicodedata
from collections import Counter

from asknext.errors import InvalidError
from asknext.files.reading import quoted

# With the words in which Excel writes TRUE and FALSE in its commonest languages.
_YES = (
    "yes y true t 1 1.0 1,0 x ✓ ✔ ☑ ✅ checked on ja j oui si sí sì sim tak да 是 はい "
    "wahr vrai verdadero vero verdadeiro waar sant sand tosi prawda истина"
)
_NO = (
    "no n false f 0 0.0 0,0 ✗ ✘ ☐ ❌ unchecked off nein nee nej nei non não nie нет 否 いいえ "
    "falsch faux falso onwaar falskt falsk usann epätosi fałsz ложь"
)
YES_OR_NO = dict.fromkeys(_YES.split(), "yes") | dict.fromkeys(_NO.split(), "no")
# An export's ways to leave a gap.
_EMPTY = {"", "-", "--", "–", "—", "n/a", "#n/a", "null", "nan", "\\n", "(blank)"}
UNKNOWN = {"unknown", "?", "don't know", "don’t know", "not sure", "not known", "unsure"}

DECIMAL = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")


def words(heading: str) -> list[str]:
    """A heading's words in lower case: `Root cause`, `root_cause` and `RootCause` have the same."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading))
    return re.findall(r"[^\W_]+", spaced.casefold())


def word_set(text: str) -> set[str]:
    """The words of a text, to look a heading's words up in."""
    return set(words(text))


def key(heading: str) -> str:
    """What a heading is known by, whatever its case and punctuation: `P(yes)` and `p_yes` are `pyes`."""
    return "".join(words(heading))


def folded(cell: str) -> str:
    """A cell without what differs between typists: case, spacing, a full stop, Unicode's forms."""
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).rstrip(".")


def usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """For each cell, the commonest of those that fold to the same."""
    usual: dict[str, str] = {}
    return {cell: usual.setdefault(folded(cell), " ".join(cell.split())) for cell, _ in counts.most_common()}


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or says that it is."""
    return cell.casefold() in _EMPTY


def is_question(text: str) -> bool:
    """Whether a text ends as a question does."""
    return text.endswith(("?", "？", "؟"))


def number(cell: str, heading: str) -> float:
    """A number with a decimal point or comma, or a percentage."""
    digits = (
        unicodedata.normalize("NFKC", cell).replace(" ", "").replace("−", "-").replace(",", ".").lstrip("'")
    )
    if not DECIMAL.fullmatch(digits.strip("%")):
        raise InvalidError(f"{heading} is {quoted(cell)}, which is not a number such as 0.5 or 0,5.")
    return float(digits.strip("%")) / (100 if "%" in digits else 1)


def probability(cell: str, heading: str) -> float:
    """A number from 0 to 1. Under a heading such as `P(yes) in %`, it is a percentage."""
    value = number(cell, heading) / (100 if "%" in heading and "%" not in cell else 1)
    if not 0 <= value <= 1:
        raise InvalidError(f"{heading} is {quoted(cell)}, but a probability lies between 0 and 1.")
    return round(value, 15)  # 7% is 0.07, whatever the division left over
