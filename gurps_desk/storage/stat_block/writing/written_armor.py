"""A sheet's DR and PD, in the words that `armor` reads."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from gurps_desk.core.numbers import number_text
from gurps_desk.model.rows import Trait
from gurps_desk.rules.damage_phrases import harm_words, phrase_parts
from gurps_desk.rules.derived.armor_layers import layers_of
from gurps_desk.rules.derived.hit_locations import Cover, HitLocation, total_dr
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.storage.stat_block.parsing.armor import HARMS, KINDS

_PLURALS = {"arm": "arms", "leg": "legs", "hand": "hands", "foot": "feet", "wing": "wings", "fin": "fins"}


class _Figure(NamedTuple):
    text: str
    remarks: tuple[str, ...] = ()

    def at(self, places: list[str]) -> str:
        said = "; ".join(filter(None, (", ".join(places), *self.remarks)))
        return f"{self.text} ({said})" if said else self.text


_BARE = _Figure("0")


def dr_text(sheet: Sheet) -> str:
    """The sheet's DR, as in `0, 4/2* (torso), 2 (feet; 1 vs. impaling)`. A human skull's own DR is left out."""
    humanoid = sheet_of(sheet.character.with_build(body=None), sheet.rulebook)
    natural = {place.kind: place.location.dr for place in humanoid.hit_locations}
    return _by_place(sheet, lambda place: _dr(place, natural.get(place.kind, 0)))


def pd_text(sheet: Sheet) -> str:
    return _by_place(sheet, lambda place: _Figure(number_text(place.pd.value)))


def with_qualities(modifiers: list[str], trait: Trait, sheet: Sheet) -> list[str]:
    """The names of a trait's modifiers. Its DR's qualities are spelled out, since a sheet may keep them in notes."""
    layer = next((each for each in layers_of(sheet) if each.owner.id == trait.id), None)
    if layer is None:
        return modifiers
    covered = {kind for each in layer.points if each.amount > 0 for kind in each.kinds}
    qualities = {
        "Limited": layer.only and f", {layer.only}",
        "Bane": layer.bane and f", {layer.bane}",
        "Directional": layer.sides in ("front", "behind", "side") and f", {layer.sides}",
        "Hardened": layer.hardened and f" {layer.hardened}",
        "Includes": {"eye", "torso"} <= covered and " Eyes",
    }
    spelled = {name: f"{name}{detail}" for name, detail in qualities.items() if detail}
    return [*(each for each in modifiers if not each.title().startswith(tuple(spelled))), *spelled.values()]


def _dr(place: HitLocation, natural: int) -> _Figure:
    words = harm_words(place.sheet.rules)

    def against(phrase: str, side: str = "front") -> int:
        covers = place.covers(words.of_hit("", phrase_parts(phrase)[:1]) if phrase else frozenset(), side)
        # What a trait's DR is limited to is said among the traits.
        pairs = zip(covers, place.covers(frozenset()), strict=True)
        return max(
            0, total_dr([plain if _is_limited_trait_dr(each) else each for each, plain in pairs]).whole - natural
        )

    usual, crushing = max(0, place.usual_dr.whole - natural), against("crushing")
    harms = (each for each in place.phrases if re.fullmatch(HARMS, each) and "cr" not in words.named_by(each))
    remarks = tuple(f"{against(each)} vs. {each}" for each in harms if against(each) != usual)
    remarks += (f"{rear} from behind",) if (rear := against("", "behind")) != usual else ()
    figure = f"{usual}/{crushing}" if crushing != usual else str(usual)
    return _Figure(figure + "*" * bool(usual and place.flexible), remarks)


def _is_limited_trait_dr(cover: Cover) -> bool:
    layer = cover.layer
    return bool(layer and isinstance(layer.owner, Trait) and (layer.only or layer.bane or layer.sides))


def _by_place(sheet: Sheet, figure_at: Callable[[HitLocation], _Figure]) -> str:
    """The commonest figure, then the places that differ from it."""
    figures = {place.kind: figure_at(place) for place in reversed(sheet.hit_locations)}
    places = defaultdict[_Figure, list[str]](list)
    for kind in (kind for kind in KINDS if kind in figures):
        places[figures[kind]].append(_PLURALS.get(kind, kind))
    usual = max(places, key=lambda figure: len(places[figure]), default=_BARE)
    # These two would be taken to go with the torso.
    places[usual] = [kind for kind in places[usual] if kind in ("vitals", "groin") and figures.get("torso") != usual]
    others = [figure.at(kinds) for figure, kinds in places.items() if kinds]
    eyes = [figures["eye"].at(["eyes"])] if figures.get("eye", _BARE) != _BARE else []
    return ", ".join((usual.at([]), *others, *eyes))
