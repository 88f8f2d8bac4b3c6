"""Matching a hit against a phrase on a sheet, such as `Heat/Fire` or `Crushing attacks`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.text import normalize

_SEPARATOR = re.compile(r"[/,;&]|\b(?:and|or)\b")
_FILLER = re.compile(
    r"-based\b|\b(?:attacks?|weapons?|damages?|only|against|versus|vs|all|to)\b|[.:()\[\]]"
    r"|\b(?:very common|common|occasional|rare)\b"
)


class Tables(Protocol):
    """The part of a `RuleSet` that is read here."""

    def choices(self, table_id: str) -> dict[str, str]: ...


@lru_cache(256)
def tags_in(text: str) -> tuple[str, ...]:
    """The distinct normalized tags in a comma-separated list such as `Fire, magic`."""
    return tuple(dict.fromkeys(filter(None, map(normalize, text.split(",")))))


def phrase_parts(phrase: str) -> list[str]:
    """The things that a phrase lists, as it spells them."""
    parts = (" ".join(_FILLER.sub(" ", part).split()) for part in _SEPARATOR.split(normalize(phrase)))
    return list(dict.fromkeys(filter(None, parts)))


def _singular(words: str) -> str:
    return re.sub(r"(?<=\w\w[^su])s$", "", words)


class HarmWords:
    """The words that one rule set has for kinds of harm."""

    def __init__(self, rules: Tables) -> None:
        types = {normalize(name): key for key, name in rules.choices("damage_types").items()}
        self._synonyms = types | {normalize(a): normalize(b) for a, b in rules.choices("harm_synonyms").items()}
        self._wider = {normalize(word): tags_in(more) for word, more in rules.choices("harm_classes").items()}
        self._usual = rules.choices("usual_harm")
        self._manners = set(map(self.word, rules.choices("manner_tags")))
        self._types = set(types.values())
        self._evident = self._types | set(map(self.word, rules.choices("evident_harm")))
        self.tags = {*rules.choices("manner_tags"), *rules.choices("evident_harm"), *rules.choices("harm_synonyms")}
        self.tags |= {*self._synonyms.values(), *self._wider} - self._types
        """The tags that a typed damage line may contain, besides any that the sheets name."""
        self._named: dict[str, frozenset[str]] = {}
        self._of_hit = lru_cache(maxsize=256)(self._words_of_hit)

    def word(self, part: str) -> str:
        """The canonical spelling of a word, shared by its synonyms and its plural."""
        return _singular(self._synonyms.get(part) or self._synonyms.get(_singular(part), part))

    def named_by(self, phrase: str) -> frozenset[str]:
        if phrase not in self._named:
            words = set()
            for part in phrase_parts(phrase):
                # Types of damage may be listed with only spaces between.
                listed = set(map(self.word, part.split()))
                words |= listed if listed <= self._types and self.word(part) not in self._types else {self.word(part)}
            self._named[phrase] = frozenset(words)
        return self._named[phrase]

    def of_hit(self, damage_type: str, tags: Iterable[str], qualities: str = "") -> frozenset[str]:
        """Every kind of harm that the hit counts as.

        `qualities` are what the GM has said of the weapon. Unlike tags, they do not stop a burn from counting as fire.
        """
        return self._of_hit(damage_type, tuple(tags), qualities)

    def _words_of_hit(self, damage_type: str, tags: tuple[str, ...], qualities: str) -> frozenset[str]:
        words = {word for tag in tags for word in self.named_by(tag)}
        if words <= self._manners:
            words |= self.named_by(self._usual.get(damage_type, ""))
        words |= ({self.word(damage_type)} - {""}) | self.named_by(qualities)
        return frozenset(words | {self.word(wider) for word in words for wider in self._wider.get(word, ())})

    def is_evident(self, word: str) -> bool:
        """Whether a hit's own type and tags show if it counts as `word`, so that the GM need not be asked."""
        return word in self._evident


harm_words = cache_by_identity(256)(HarmWords)


def is_a(rules: Tables, phrase: str, damage_type: str, tags: str, qualities: str = "") -> bool:
    """Whether a hit counts as something that `phrase` lists. A whole entry must match: cold is not `Cold Iron`."""
    if not phrase:
        return False
    words = harm_words(rules)
    return not words.named_by(phrase).isdisjoint(words.of_hit(damage_type, tags_in(tags), qualities))
