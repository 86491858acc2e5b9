"""A scenario: a pool, its users and the contenders, as a small YAML file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from asknext.errors import InvalidError, NotFoundError
from asknext.files import from_yaml, load_yaml, starter_names
from asknext.files.documents import parse_yaml
from asknext.files.reading import Blank, in_file
from asknext.pools.spec import Id, PoolSpec, Positive, Settings, Text
from asknext_lab.backends.host import Contender
from asknext_lab.runner.experiment import Plan
from asknext_lab.runner.made import Made
from asknext_lab.truths import Reality
from asknext_lab.users.habits import Habits
from asknext_lab.users.tastes import Leanings

_READY = Path(__file__).parents[1] / "scenarios"
_BLIND = ("random", "fixed")
_PATHS = ("pool", "ratings", "cases")


class Scenario(Plan, frozen=True):
    """It needs a `pool`, one to be `made`, or `ratings`. The rest has defaults."""

    description: Text = ""
    pool: str | PoolSpec | None = None  # a starter's name, a file, or the pool itself
    made: Made | None = None  # a pool made afresh for each run
    settings: Settings | None = None  # in place of the pool's

    ratings: str | None = None  # a table of real people, in place of `tastes`
    like: Annotated[float, Meta(ge=-1e9, le=1e9)] = 1.0  # the least rating that counts as useful
    cases: str | None = None  # a table of real cases, in place of drawn ones
    label: str | None = None  # these three say how case tables are read
    ignore: tuple[str, ...] = ()
    blank: Blank | None = None

    reality: Reality = Reality()
    tastes: Leanings = Leanings()
    habits: Habits = Habits()

    policies: tuple[Id, ...] = ("sn-q", "random")
    criteria: tuple[Id, ...] = ()
    threshold: Positive | None = None
    explore: bool = True

    @property
    def contenders(self) -> list[Contender]:
        """Every policy with every criterion. One that takes no notice of criteria plays once."""
        return [
            Contender(policy, criterion, self.threshold, self.explore)
            for policy in self.policies or [None]
            for criterion in (self.criteria if policy not in _BLIND else ()) or [None]
        ]


def ready_names() -> list[str]:
    """The scenarios that come with asknext."""
    return sorted(path.stem for path in _READY.glob("*.yaml"))


def is_scenario(source: str) -> bool:
    """Whether this names a scenario, and not a pool."""
    if source in ready_names():
        return True
    path = Path(source)
    return (
        path.suffix in (".yaml", ".yml")
        and path.is_file()
        and bool(_read(path).keys() & {*_PATHS[:2], "made"})
    )


def changes_from(fields: Iterable[str]) -> dict[str, Any]:
    """Changes to a scenario from lines such as `habits.rates=0.2`. A value is YAML."""
    changes: dict[str, Any] = {}
    for field in fields:
        name, equals, text = field.partition("=")
        if not (name and equals):
            raise InvalidError(f"write {field!r} as FIELD=VALUE.", "--set")
        with in_file(f"--set {name}"):
            change = parse_yaml(f"value: {text}")[0]["value"]
        for key in reversed(name.split(".")):
            change = {key: change}
        changes = _merged(changes, change)
    return changes


def load_scenarios(source: str | Path | None, /, **changes: Any) -> list[Scenario]:
    """A file's or a ready scenario's variants, or itself if it has none. `changes` are laid over each."""
    path = _READY / f"{source}.yaml" if source in ready_names() else Path(source or "")
    if source and not path.is_file():
        raise NotFoundError(f"{source} is neither a file nor a ready scenario ({', '.join(ready_names())}).")
    document = _read(path) if source else {}
    variants = document.pop("variants", None) or {}
    if not isinstance(variants, dict) or not all(isinstance(each or {}, dict) for each in variants.values()):
        raise InvalidError("give each variant a name, and under it the fields that it changes.", "variants")
    documents = [
        _merged(document, {"title": title, **(variant or {})}) for title, variant in variants.items()
    ]
    return [
        from_yaml(_merged(_beside(each, path.parent), changes), Scenario) for each in documents or [document]
    ]


def _read(path: Path) -> dict[str, Any]:
    document = load_yaml(path)
    if not isinstance(document, dict):
        raise InvalidError("the file has to hold fields, such as `pool:` or `questions:`.", path.name)
    return document


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """`over` on top of `base`, mapping within mapping."""
    both = (key for key in over if isinstance(base.get(key), dict) and isinstance(over[key], dict))
    return base | over | {key: _merged(base[key], over[key]) for key in both}


def _beside(document: dict[str, Any], folder: Path) -> dict[str, Any]:
    """The document with its files looked for in its own folder."""
    files = {key: document[key] for key in _PATHS if isinstance(document.get(key), str)}
    return document | {key: str(folder / name) for key, name in files.items() if name not in starter_names()}
