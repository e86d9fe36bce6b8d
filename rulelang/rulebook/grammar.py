"""The little English grammar that sentences need: agreement, articles, possessives and lists."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from rulelang.play.words import capital, plural, with_s
from rulelang.problems import listing

_IRREGULAR = {"are": "is", "have": "has"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_LONGEST_OWNER = 4


class Phrase(NamedTuple):
    """Words for a thing."""

    text: str
    several: bool = False
    """Whether a verb after it is plural, as it also is after `you`."""

    def does(self, verb: str) -> str:
        """`you take`, `that player takes`"""
        return f"{self.text} {verb if self.several else _IRREGULAR.get(verb) or with_s(verb)}"

    def is_(self, rest: str, truly: bool = True) -> str:
        return f"{self.does('are')} {'' if truly else 'not '}{rest}"

    def verb(self, verb: str, rest: str, truly: bool = True) -> str:
        return f"{self.does(verb)} {rest}" if truly else f"{self.does('do')} not {verb} {rest}"

    def own(self, thing: str, link: str = "of") -> str:
        """`your hand`, `that player's hand`, `the hand of the player who led`"""
        if self == YOU:
            return f"your {thing}"
        if self.text.count(" ") >= _LONGEST_OWNER or self.text.endswith(("”", "s", ")")):
            return f"the {thing} {link} {self.text}"
        return f"{self.text}'s {thing}"

    def __str__(self) -> str:
        return self.text


YOU = Phrase("you", several=True)


class Group(NamedTuple):
    """Words for several things, of which a sentence may want all, one, each or none."""

    noun: str
    tail: str = ""
    """What follows the noun for one of them: ` in your hand that is red`."""
    tails: str = ""
    """The same, for several."""
    whole: str | None = None
    """Words for all of them, if there are better ones."""

    def one(self, determiner: str = "") -> str:
        return (f"{determiner} {self.noun}" if determiner else a(self.noun)) + self.tail

    def some(self, determiner: str = "") -> str:
        return f"{determiner} {plural(self.noun)}{self.tails}".lstrip()

    def all(self) -> str:
        return self.whole or self.some("the")

    def amount(self, number: str) -> str:
        is_one = number.split()[-1] == "1" and " to " not in number
        return self.one(number) if is_one else self.some(number)

    def narrowed(self, tail: str, tails: str | None = None) -> Group:
        return Group(self.noun, self.tail + tail, self.tails + (tails or tail))


def among(noun: str, whole: str) -> Group:
    return Group(noun, f" among {whole}", f" among {whole}", whole)


def a(noun: str) -> str:
    return f"{'an' if noun.lstrip('“')[:1].lower() in 'aeiou' else 'a'} {noun}"


def is_plural(noun: str) -> bool:
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is"))


def number_of(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else plural(noun)}"


def ordinal(number: int) -> str:
    if 0 < number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def joined(words: Iterable[str], joiner: str = "and") -> str:
    """A list that is never cut short, since a rule would then be wrong."""
    items = list(words)
    return listing(items, joiner, most=len(items))


def quoted(words: str) -> str:
    return f"“{words}”"


def sentence(words: str) -> str:
    words = f"“{capital(words[1:])}" if words.startswith("“") else capital(words)
    return words if words.rstrip("”").endswith((".", "!", "?", ":")) else f"{words}."
