"""When two texts are the same but for how they were typed."""

import re
import unicodedata

_WORDS = re.compile(r"!=|[^\s?？.。!,;:\"“”()_-]+")
_NUMBERS = re.compile(r"(?:(?<!\w)[-.])?\d+(?:[-.,:]\d+)*")  # with their signs and separators
_ACRONYMS = re.compile(r"\b[A-Z]{2,}\b")
_PREFIX = 2  # letters, in which a change makes another word: "micro" and "macro", "abduct" and "adduct"
_SHORTEST_WITH_A_TYPO = 4  # letters. "on" and "of", or "now" and "not", are different words


def folded(text: str) -> str:
    """The text without case, Unicode variants or extra spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def same_but_for_typos(one: str, other: str) -> bool:
    """Whether the texts have the same words, apart from slips that cannot well have turned their sense.

    >>> same_but_for_typos("Is the cabel conected?", "Is the cable connected?")
    True
    >>> same_but_for_typos("Is the cable connected?", "Is the cable disconnected?")
    False
    """
    words, other_words = _WORDS.findall(folded(one)), _WORDS.findall(folded(other))
    if not words or not other_words:
        return folded(one) == folded(other)
    if len(words) != len(other_words):
        alike = _differ_in_spaces(words, other_words)
    else:
        slips = [(word, twin) for word, twin in zip(words, other_words, strict=True) if word != twin]
        alike = all(_is_typo(*slip) for slip in slips) and not _touch_acronyms(slips, f"{one} {other}")
    return alike and _NUMBERS.findall(folded(one)) == _NUMBERS.findall(folded(other))


def _differ_in_spaces(words: list[str], other_words: list[str]) -> bool:
    """As "file system" and "filesystem" do. "A typical" and "atypical" differ in more."""
    return "".join(words) == "".join(other_words) and words.count("a") == other_words.count("a")


def _touch_acronyms(slips: list[tuple[str, str]], text: str) -> bool:
    """Every letter of an acronym counts, as in HTTP and HTTPS."""
    acronyms = {each.casefold() for each in _ACRONYMS.findall(text)}
    return any(acronyms.intersection(slip) for slip in slips)


def _is_typo(one: str, other: str) -> bool:
    """Two letters swapped, or one changed, added or dropped (a Damerau distance of 1), past the first.

    The first letter is where negations go, as in "ever" and "never". Scripts without case write a whole
    word in one character, and so have no typos here.
    """
    short, long = sorted((one, other), key=len)
    if short[0] != long[0] or not all(letter.islower() or letter in "'’" for letter in short + long):
        return False
    at = next((at for at, (a, b) in enumerate(zip(short, long, strict=False)) if a != b), len(short))
    if len(short) == len(long):
        swapped = short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]
        changed = short[at + 1 :] == long[at + 1 :] and len(short) >= _SHORTEST_WITH_A_TYPO and at >= _PREFIX
        return swapped or changed
    enough_letters = len(long if at < len(short) else short) >= _SHORTEST_WITH_A_TYPO  # not "can" and "cant"
    return short[at:] == long[at + 1 :] and enough_letters
