"""Which columns of a case table describe a person or a ticket, and so must not become questions.

A pool's answers are shown to everyone who uses it, so a column in doubt is left out.
"""

import itertools
import re
from collections import Counter

from asknext import limits
from asknext.files import cells

_LONGEST_ANSWER = 60  # characters
_MOST_WORDS = 6
_SAMPLE = 100  # different values, from which a column's kind is told

# Words of headings. The last one says what a column holds: "customer tier" a tier, "product owner" an owner.
_PERSONAL = cells.word_set(
    "name names firstname lastname fullname surname username nickname user customer client requester "
    "requestor reporter caller contact submitter author creator sender recipient agent assignee assigned "
    "owner technician tech engineer operator rep staff employee manager lead handler patient doctor person "
    "member who company organization organisation org account login email mail phone telephone tel mobile "
    "fax address street city zip postcode postal ip host hostname birthday dob ssn iban password kunde "
    "vorname nachname bearbeiter mitarbeiter firma telefon adresse nom prénom nombre apellido nome cliente "
    "usuario naam klant 姓名 客户 客户姓名 用户 电话"
)
_LAST_WORDS = {
    "personal details": _PERSONAL | cells.word_set("by to from for cc von par por ext"),
    "ids": cells.word_set("id ids uuid guid key ref reference number no nr num ticket serial index row"),
    "dates": cells.word_set("date timestamp datetime at created updated opened closed datum fecha"),
    "free text": cells.word_set("subject title summary description comment comments note notes remarks text"),
}
_THINGS = cells.word_set(
    "product app application software browser device model os system platform version plan tier type kind "
    "category level priority severity component module feature service team queue channel region country "
    "department group project connection error symptom"
)
_AFTERWARDS = {"status", "resolution", "resolutioncode", "solution", "satisfaction", "csat"}  # whole headings

_CONTACT = re.compile(
    r"\S@\S|://|www\."
    r"|\b\d{1,3}(\.\d{1,3}){3}\b"  # an IP address
    r"|\+\d[\d ().-]{6}|\b\d{3}[ .-]\d{4}\b|\b(\d[ ()./-]{0,2}){9}|\b0\d[\d /-]{5}"  # a phone number
)
_DATE = re.compile(
    r"\b\d{4}[-/.年]\d\d?[-/.月]\d|\b\d\d?[-/.]\d\d?[-/.](19|20)\d\d\b|\b\d\d?[-/]\d\d?[-/]\d\d\b"
    r"|^\d\d\.\d\d\.\d\d$|\b\d\d?:\d\d\b|\d[-. ]+{month}|\b{month}[-., ]+\d".replace(
        "{month}", r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b"
    ),
    re.IGNORECASE,
)
_ID = re.compile(r"(?<![x\d])\d{5,}|^#\d|[a-z][-_]\d{4}|\b[\da-f]{12,}\b", re.IGNORECASE)
_NAME_PARTS = cells.word_set("de da del der di la le van von bin al")


def reason_to_leave_out(heading: str, values: Counter[str]) -> str | None:
    """What a column holds, if it is not answers. `values` counts its cells that are not blank."""
    sample = [_kind(value, heading) for value in itertools.islice(values, _SAMPLE)]
    kinds = Counter(filter(None, sample))
    if 2 * kinds.total() >= len(sample):
        return kinds.most_common(1)[0][0]
    if reason := _by_heading(heading):
        return reason
    once = sum(count == 1 for count in values.values())
    if len(values) > limits.ANSWERS or (2 * once > values.total() and not cells.is_question(heading)):
        return "too many different values"
    return None


def is_stray(value: str, heading: str, count: int) -> bool:
    """Whether a cell among answers is someone's detail. Capitals that recur there are rather "Very High"."""
    kind = _kind(value, heading)
    return kind is not None and (kind != "names" or count == 1)


def _kind(value: str, heading: str) -> str | None:
    if len(value) > _LONGEST_ANSWER or len(value.split()) > _MOST_WORDS or not value.isprintable():
        return "free text"
    if _DATE.search(value):
        return "dates"
    if _CONTACT.search(value):
        return "contact details"
    if re.match(r"[A-Z]\w+['’]s\b", value):
        return "names"
    if _asks_for_a_thing(heading):
        return None
    return "ids" if _ID.search(value) else "names" if _is_name(value) else None


def _is_name(value: str) -> bool:
    """Two to four capitalised words: `Ana Lopez`, `Lopez, Ana`, `A. van Dijk`."""
    parts = [part for part in value.replace(",", " ").split() if part not in _NAME_PARTS]
    return 2 <= len(parts) <= 4 and all(
        part[0].isupper() and not re.search(r"[\d/&]", part) for part in parts
    )


def _words(heading: str) -> list[str]:
    return [word for word in cells.words(heading) if not word.isdigit()] or [""]


def _asks_for_a_thing(heading: str) -> bool:
    """Whether a heading vouches for values such as `Google Chrome`: `Browser` or `Product name`."""
    *before, last = words = _words(heading)
    if last in ("name", "code") and before:
        return before[-1] in _THINGS
    return last in _THINGS or (cells.is_question(heading) and not _PERSONAL.intersection(words))


def _by_heading(heading: str) -> str | None:
    words = _words(heading)
    if "".join(words) in _AFTERWARDS:
        return "known only afterwards"
    if words[0] == "who":
        return "personal details"
    if _asks_for_a_thing(heading):
        return None
    if cells.is_question(heading):
        return "personal details" if words[-1] in _PERSONAL else None
    by_last = (reason for reason, lasts in _LAST_WORDS.items() if words[-1] in lasts)
    return next(by_last, "personal details" if _PERSONAL.intersection(words) else None)
