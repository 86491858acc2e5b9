"""Which columns of a case table describe a person or a ticket, and so must not become questions.

A pool's answers are shown to everyone who uses it, so a column in doubt is left out.
"""

import re
from collections import Counter

from asknext import limits
from asknext.files import cells
from asknext.files.lists import is_question

_LONGEST_ANSWER = 60  # characters
_MOST_WORDS = 6

# Words of headings. The last one says what a column holds: "customer tier" is a tier, "product owner" an owner.
_PERSONAL = set(
    "name names firstname lastname fullname surname username nickname user customer client requester requestor "
    "reporter caller contact submitter author creator sender recipient agent assignee assigned owner technician "
    "tech engineer operator rep staff employee manager handler patient doctor person member who by to from cc "
    "company organization organisation org account login handle email mail phone telephone tel mobile cell fax "
    "address street city zip postcode postal ip host hostname birthday dob ssn iban password "
    "kunde kundin vorname nachname bearbeiter mitarbeiter firma telefon adresse nom prénom nombre apellido nome "
    "cliente usuario naam klant 姓名 客户 用户 电话".split()
)
_IDS = set("id ids uuid guid key ref reference number no nr num ticket serial index row".split())
_DATES = set("date time timestamp datetime at created updated opened closed datum fecha".split())
_PROSE = set(
    "subject title summary description comment comments note notes message body details text".split()
)
_AFTERWARDS = {"status", "resolution", "resolutioncode", "solution", "satisfaction", "csat"}
_THINGS = set(
    "product app application software browser device model os system platform version plan tier type kind "
    "category level priority severity component module feature service team queue channel region country "
    "error symptom".split()
)

_CONTACT = re.compile(
    r"\S@\S|://|www\."
    r"|\b\d{1,3}(\.\d{1,3}){3}\b"  # an IP address
    r"|\+\d[\d ().-]{6}|\b\d{3}[ .-]\d{4}\b|\b(\d[ ()./-]{0,2}){9}|\b0\d[\d /-]{5}"  # a phone number
)
_DATE = re.compile(
    r"\b\d{4}[-/.年]\d\d?[-/.月]\d|\b\d\d?[-/.]\d\d?[-/.](19|20)\d\d\b|\b\d\d?[-/]\d\d?[-/]\d\d\b|\b\d\d?:\d\d\b"
    r"|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b[-., ]+\d",
    re.IGNORECASE,
)
_ID = re.compile(r"(?<![x\d])\d{5,}|^#\d|[a-z][-_]\d{4}|\b[\da-f]{12,}\b", re.IGNORECASE)
_NAME_PARTS = {"de", "da", "del", "der", "di", "la", "le", "van", "von", "bin", "al"}


def reason_to_leave_out(heading: str, values: Counter[str]) -> str | None:
    """What a column holds, if it is not answers. `values` counts its cells that are not blank."""
    if len(values) > 10 * limits.ANSWERS:  # a sample says as much as all of them
        values = Counter(dict(values.most_common(10 * limits.ANSWERS)))
    kinds: Counter[str | None] = Counter()
    for value, count in values.items():
        kinds[_kind(value, heading)] += count
    del kinds[None]
    if 3 * kinds.total() >= values.total():
        return kinds.most_common(1)[0][0]
    return _by_heading(heading) or _by_variety(heading, values)


def is_private(value: str, heading: str, count: int) -> bool:
    """Whether a cell in a column of answers is a stray detail. `count` says how often it occurs."""
    kind = _kind(value, heading)
    return kind is not None and (kind != "names" or count == 1)


def _kind(value: str, heading: str) -> str | None:
    if len(value) > _LONGEST_ANSWER or len(value.split()) > _MOST_WORDS or not value.isprintable():
        return "free text"
    if _DATE.search(value):
        return "dates"
    if _CONTACT.search(value):
        return "contact details"
    words = set(cells.words(heading))
    asks_for_a_thing = bool(words & _THINGS) or (is_question(heading) and not words & _PERSONAL)
    if not asks_for_a_thing and _ID.search(value):
        return "ids"
    return "names" if not asks_for_a_thing and _is_name(value) else None


def _is_name(value: str) -> bool:
    """Two to four capitalised words: Ana Lopez, "Lopez, Ana", A. van Dijk."""
    parts = [part for part in value.replace(",", " ").split() if part not in _NAME_PARTS]
    return 2 <= len(parts) <= 4 and all(
        part[0].isupper() and not re.search(r"[\d/&]", part) for part in parts
    )


def _by_heading(heading: str) -> str | None:
    words = [word for word in cells.words(heading) if not word.isdigit()]
    if not words:
        return None if cells.key(heading) else "no heading"
    last, names_a_thing = words[-1], bool(_THINGS.intersection(words))
    if words[0] == "who" or (last in _PERSONAL and not (last == "name" and names_a_thing)):
        return "personal details"
    if "".join(words) in _AFTERWARDS:
        return "known only afterwards"
    if names_a_thing and last in _THINGS | {"name", "number", "code"}:
        return None
    if is_question(heading):
        return None
    if _PERSONAL.intersection(words) - {"to", "by", "from"}:
        return "personal details"
    return "ids" if last in _IDS else "dates" if last in _DATES else "free text" if last in _PROSE else None


def _by_variety(heading: str, values: Counter[str]) -> str | None:
    once = sum(count == 1 for count in values.values())
    if len(values) > limits.ANSWERS or (2 * once > values.total() and not is_question(heading)):
        return "too many different values"
    return None
