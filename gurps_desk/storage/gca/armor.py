"""DR, shields and the body plan."""

import re
from collections.abc import Iterator

from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.model.body import Body, Location
from gurps_desk.model.bonus import ArmorBonus, Bonus, ShieldBonus
from gurps_desk.model.rows import Unevaluated
from gurps_desk.storage.gca.source import Source
from gurps_desk.storage.gca.xml_nodes import Node

PLACES = {
    **{name: name for name in ("skull", "face", "neck", "torso", "vitals", "groin", "tail")},
    **{f"{name}s": name for name in ("eye", "arm", "hand", "leg", "wing", "fin")},
    "feet": "foot",
}
"""Our kinds of location by GCA's names."""

_KIND = re.compile(rf"(?:\b|fore|hind|mid)({'|'.join(PLACES.values())})s?\b")
_SPLIT = re.compile(r"\b(higher|first|lower|second) dr (?:only )?(?:against|versus|vs\.?) ([^.;]*)")
_DAMAGE = re.compile(r"\b(?:burning|corrosion|crushing|cutting|impaling|piercing|toxic)\b")
_SKULL_DR = 2


def dr_figures(text: str) -> list[int]:
    """One figure, or the two of a split DR such as `12/5*`."""
    return [int(found[0]) for part in text.split("/")[:2] if (found := re.match(r"[+-]?\d{1,6}", part.strip()))]


def armor(source: Source, row: Node, levels: Number | None, kept: list[Unevaluated]) -> Iterator[Bonus]:
    text, places = row.text("armordata/chardr"), row.entries("armordata/charlocation")
    if defense := row.number("armordata/chardb"):
        if places:
            kept.append(Unevaluated(what=f"its Defense Bonus of {defense}, as it is not a shield"))
        else:
            yield ShieldBonus(to="shield", amount=defense)
    if not any(figures := dr_figures(text)) or not places:
        return
    covered = {place: _location_kinds(source, normalize(place)) for place in places}
    kept += (Unevaluated(what=f"its DR on “{place}” alone") for place, kinds in covered.items() if not kinds)
    if not (locations := tuple(dict.fromkeys(kind for kinds in covered.values() for kind in kinds))):
        return
    plain = ArmorBonus(to="dr", locations=locations, amount=figures[0], flexible="*" in text)
    if len(figures) == 1:
        yield plain.but(amount=1, per_level=True) if levels == figures[0] else plain
    else:
        yield from _split_dr_bonuses(source, row, plain, figures)


def _split_dr_bonuses(source: Source, row: Node, plain: ArmorBonus, figures: list[int]) -> Iterator[Bonus]:
    """The bonuses for a split DR. Only the row's notes say which damage type gets which figure."""
    for word, phrase in _SPLIT.findall(normalize(row.text("armordata/drnotes", "ref/description"))):
        if kinds := _DAMAGE.findall(phrase):
            special = {"higher": max(figures), "lower": min(figures), "first": figures[0], "second": figures[1]}[word]
            usual = sum(figures) - special
            yield plain.but(amount=usual)
            yield from (plain.but(amount=special - usual, against=kind) for kind in kinds)
            return
    source.doubts.append(f"{row.name} has DR {figures[0]}/{figures[1]}. The lower is used against all damage.")
    yield plain.but(amount=min(figures))


def _location_kinds(source: Source, place: str) -> list[str]:
    """Our location kinds for a GCA armor location. Older saves define neither the skin nor the vitals."""
    groups = {normalize(each.name): set(map(normalize, each.entries("group"))) for each in source.body_items}
    kinds = [kind for name, kind in PLACES.items() if place in (name, kind) or place in groups.get(name, ())]
    if place in ("skin", "all") and not kinds:
        kinds = [kind for name, kind in PLACES.items() if name in groups and (kind != "eye" or place == "all")]
    return [*kinds, "vitals"] if "torso" in kinds and "vitals" not in groups else kinds


def body(source: Source) -> Body | None:
    """The character's body plan, or None for the standard humanoid."""
    name = source.character.text("hitlocationtable/name", "bodytype")
    if normalize(name) in ("", "humanoid"):
        return None
    lines = source.character.parts("hitlocationtable/hitlocationline")
    locations = tuple(_location(line) for line in lines if line.text("location"))
    if sum(each.slots for each in locations) != len(range(3, 19)):
        source.doubts.append(f"The file has no hit location table for “{name}” that can be read. A humanoid's is used.")
        return None
    return Body(name=name, locations=locations)


def _location(line: Node) -> Location:
    name, rolls = line.text("location"), [int(each) for each in re.findall(r"\d\d?", line.text("roll"))]
    found = _KIND.search(normalize(name))
    kind = found[1] if found else PLACES.get(normalize(name), normalize(name))
    slots = max(rolls) - min(rolls) + 1 if rolls else 0
    return Location(kind=kind, name=name, slots=slots, to_hit=line.whole("penalty"), dr=_SKULL_DR * (kind == "skull"))
