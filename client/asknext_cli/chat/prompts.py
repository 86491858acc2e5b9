"""Asking the person for a key, some words, or one of a list. Anything else asks again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from asknext_cli.chat import screen
from asknext_cli.chat.keyboard import Lines, is_paste
from asknext_cli.chat.screen import INDENT, say

ENTER = ""

_MOST_LISTED = 9  # as many as have a digit each
_MOST_TYPOS = 100  # in a row, after which input such as that of `yes` is taken to hold no more replies
_PROMPT = f"{INDENT}> "


class Key(NamedTuple):
    """A reply that a prompt takes. Its `word` may be typed or piped in place of its `key`."""

    key: str
    word: str
    hinted: bool = True
    also: tuple[str, ...] = ()


QUIT = Key("q", "quit", hinted=False)


class Finished(Exception):  # noqa: N818
    """The person has chosen to leave."""


class Prompts:
    """The person's side of the chat. Each prompt leaves only its reply on the screen."""

    def __init__(self, keyboard: Lines) -> None:
        self.keyboard = keyboard
        self._hints_seen: set[str] = set()

    def key(self, keys: Sequence[Key], title: str = "") -> Key:
        """One of `keys`, with one press unless some take two. If `keys` give q no meaning, it quits."""
        one_press = all(len(each.key) <= 1 for each in keys)
        for _ in range(_MOST_TYPOS):
            with self._prompt(keys, title):
                reply = self.keyboard.key() if one_press else self.keyboard.text(_PROMPT)
                chosen = _find([*keys, QUIT], reply)
                if not chosen:
                    self.keyboard.settle()
            if chosen:
                say(chosen.word, lead=_PROMPT)
                if chosen is QUIT:
                    raise Finished
                return chosen
            if is_paste(reply):
                say("Pasted text is no reply. To keep it, answer first, then press m for a note.", "warning")
            elif reply:
                self._hints_seen.clear()
                say("That is none of the keys. Try again.", "warning")
        raise Finished

    def text(self, title: str) -> str:
        """Some words, or none."""
        say(title)
        with self._prompt((), ""):
            reply = self.keyboard.text(_PROMPT)
        _echo(reply)
        return reply

    def text_or_key(self, keys: Sequence[Key], title: str) -> str | Key:
        """Some words, or one of `keys` on a line of its own."""
        reply = ""
        while not reply:
            with self._prompt(keys, title):
                reply = self.keyboard.text(_PROMPT)
        chosen = _find(keys, reply)
        _echo(chosen.word if chosen else reply)
        return chosen or reply

    def choose(
        self, options: Mapping[str, str], words: str = "", enter: str = "back", new: bool = False
    ) -> str | None:
        """The id of one of `options`, which are texts by id, or None for Enter.

        The list is narrowed to those that have `words`, and / asks for others. With `new`, the words
        themselves can be chosen too.
        """
        while True:
            listed = _matching(options, words, new)
            ids = {
                Key(str(number), listed[name], False, (name,)): name for number, name in enumerate(listed, 1)
            }
            for each in ids:
                say(each.word, lead=f"{INDENT}{each.key}  ")
            search = Key("/", "something else" if new else "search", hinted=new or len(options) > len(listed))
            chosen = self.key([*ids, search, Key(ENTER, enter, also=("\x1b",))], "Press a number, or")
            if chosen is not search:
                return ids.get(chosen)
            words = " ".join(self.text("Name it:" if new else "Search for:").split())

    @contextmanager
    def _prompt(self, keys: Sequence[Key], title: str) -> Iterator[None]:
        """Show the keys while a reply is awaited. In a pipe, where nothing can be erased, show them once."""
        hints = _hints(keys, title)
        if self.keyboard.interactive:
            screen.write("".join(f"{line}\n" for line in hints) + _PROMPT)
            try:
                yield
            finally:
                screen.erase(len(hints))
            return
        if (block := "".join(f"{line}\n" for line in hints)) not in self._hints_seen:
            self._hints_seen.add(block)
            screen.write(block)
        yield


def _find(keys: Sequence[Key], reply: str) -> Key | None:
    """The key that a reply names. A key comes before a word that is spelled the same."""
    wanted = reply.casefold()
    by_key = (each for each in keys if each.key.casefold() == wanted)
    by_word = (each for each in keys if wanted in (each.word.casefold(), *each.also))
    return next(by_key, None) or next(by_word, None)


def _matching(options: Mapping[str, str], words: str, new: bool) -> dict[str, str]:
    """As many options as can be listed. Those with more of the words come first."""
    wanted = words.casefold().split()
    hits = {
        name: sum(word in f"{name} {text}".casefold() for word in wanted) for name, text in options.items()
    }
    found = [(name, options[name]) for name in sorted(hits, key=lambda name: -hits[name]) if hits[name]]
    if new and words and words not in options:
        return dict([*found[: _MOST_LISTED - 1], (words, f"{words} (a new one)")])
    if words and not found:
        say("None has those words. These are the first:", "warning")
    return dict((found or list(options.items()))[:_MOST_LISTED])


def _echo(reply: str) -> None:
    for number, line in enumerate(filter(str.strip, reply.splitlines())):
        say(line, lead=" " * len(_PROMPT) if number else _PROMPT)


def _hints(keys: Sequence[Key], title: str) -> list[str]:
    """The title and the hinted keys, in lines that break only between two keys."""
    lines = screen.wrap(title, INDENT)
    hints = {each.key or "Enter": each.word for each in keys if each.hinted}
    room = screen.width() - len(lines[-1]) if lines else 0
    if sum(len(f"  {key} {word}") for key, word in hints.items()) > room:
        room = 0  # the keys start a line of their own
    for key, word in hints.items():
        if len(f"  {key} {word}") > room:
            lines.append(INDENT[2:])
            room = screen.width() - len(lines[-1])
        lines[-1] += f"  {screen.paint(key, 'key')} {screen.paint(word, 'faint')}"
        room -= len(f"  {key} {word}")
    return lines
