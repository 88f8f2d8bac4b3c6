"""A mistake in a rule, and where it is."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches

from gurps_desk.core.text import normalize
from gurps_desk.rules.validation.formula_sites import Path


@dataclass(frozen=True)
class Mistake:
    path: Path
    message: str
    wrong: str = ""
    """The name at fault, if the mistake is in a name."""
    right: str = ""
    """What was probably meant."""

    def __str__(self) -> str:
        return self.message + (f" Did you mean “{self.right}”?" if self.right else "")


def unknown_name_mistake(path: Path, name: str, known: Mapping[str, str]) -> Mistake:
    """A mistake for an unknown name, with a suggestion from `known`.

    `known` maps names to labels. Labels are matched too, since people type `perception` for `per`.
    """
    endings = {each.replace("_", ".").rpartition(".")[2]: each for each in reversed(list(known))}
    spellings = endings | {normalize(words).replace(" ", "_"): each for each, words in known.items()}
    spellings |= {each: each for each in known}
    typed = normalize(name).replace(" ", "_")
    near = [each for each in get_close_matches(typed, spellings, n=5, cutoff=0.6) if _is_typo(typed, each)]
    return Mistake(path, f"Nothing here is called “{name}”.", name, spellings[near[0]] if near else "")


def _is_typo(typed: str, known: str) -> bool:
    """Whether either name could be a typo or abbreviation of the other, ignoring a shared prefix like `attack.`."""
    (family, _, own), (other_family, _, other) = typed.rpartition("."), known.rpartition(".")
    if family and family == other_family:
        typed, known = own, other
    short, long = sorted((typed, known), key=len)
    shortened = len(short) > 2 and long.startswith(short) and long[len(short) :].isalpha()
    swapped = typed[:1] == known[:1] and sorted(typed) == sorted(known)
    return shortened or swapped or SequenceMatcher(None, typed, known).ratio() >= 0.8


def cycle_text(labels: list[str]) -> str:
    if len(labels) == 2:
        return f"{labels[0]} depends on itself."
    return f"This goes round in a circle: {labels[0]} needs {', which needs '.join(labels[1:])}."
