"""Hit locations and what protects them."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from dataclasses import field
from typing import Any, NamedTuple

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.memo import cached_property
from gurps_desk.core.numbers import Number
from gurps_desk.core.record import record
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.body import Body, Location
from gurps_desk.model.bonus import ArmorBonus
from gurps_desk.model.rows import Item
from gurps_desk.model.state import LostDR
from gurps_desk.rules.damage_phrases import harm_words, is_a, phrase_parts
from gurps_desk.rules.derived.armor_layers import FRONTAL, DrAmount, Layer, covered_kinds, layers_of
from gurps_desk.rules.derived.bonuses import GrantedBonus
from gurps_desk.rules.derived.stat_sheet import StatSheet
from gurps_desk.rules.evaluation.scope import NO_SITUATION, Situation
from gurps_desk.rules.evaluation.sheet_cache import remembered

TOUCH = frozenset({"touch", "contact"})


class Cover(NamedTuple):
    """One layer of DR as it stands at one place, against one hit."""

    label: str
    dr: Worked
    layer: Layer | None = None
    """None for a location's own DR, and for what rules add."""
    loss: LostDR | None = None
    """A template for recording DR that this layer loses here. None if it cannot lose any."""

    @property
    def hardened(self) -> int:
        return self.layer.hardened if self.layer else 0

    @property
    def flexible(self) -> bool:
        return bool(self.layer and self.layer.flexible)


@record
class HitLocation:
    """One location of one character."""

    sheet: StatSheet
    location: Location
    name: str
    """Unique within the body."""
    rolls: range
    parent: HitLocation | None = None
    trunk: str = ""
    """The name of the torso or, on a body with none, of the easiest place to hit, which is wounded as a torso is."""
    stateless: HitLocation | None = None
    results: dict[Hashable, Any] = field(default_factory=dict)

    @cached_property
    def kind(self) -> str:
        return normalize(self.location.kind)

    @property
    def wounded_as(self) -> str:
        """The kind of location that rules see, which for the trunk is `torso` whatever the body calls it."""
        return "torso" if self.name == self.trunk else self.kind

    @property
    def side(self) -> str:
        """For an arm or hand, `weapon` or `shield`. Empty if its name does not tell."""
        details = {normalize(caption): normalize(text) for caption, text in self.sheet.build.profile.details.items()}
        main, off = ("left", "right") if details.get("handedness", "").startswith("l") else ("right", "left")
        words = set(normalize(self.name).split()) if self.kind in ("arm", "hand") else set()
        return "weapon" if words & {"weapon", main} else "shield" if words & {"shield", off} else ""

    @property
    def roll_text(self) -> str:
        return "–".join(map(str, sorted({self.rolls[0], self.rolls[-1]}))) if self.rolls else ""

    def dr(self, damage_type: str = "") -> Worked:
        """The DR against an untagged hit from the front. With no type, GCS's total, which ignores all limitations."""
        if damage_type:
            return total_dr(self.covers(harm_words(self.sheet.rules).of_hit(damage_type, ())))
        worked = Worked().plus(self.location.dr, f"natural DR of the {self.name.lower()}")
        for _, granted in self._layers_against("", "dr"):
            worked = worked.plus(math.trunc(self.sheet.amount(granted)), granted.label)
        return worked.plus_all(self.parent.dr()) if self.parent else worked

    @cached_property
    def usual_dr(self) -> Worked:
        """The current DR from the front, against any harm that the sheet does not single out."""
        return total_dr(self.covers(frozenset()))

    def covers(self, harm: frozenset[str], side: str = "front", situation: Situation = NO_SITUATION) -> list[Cover]:
        """The layers here, outermost first, against a hit that counts as all of `harm`."""
        covers = [self._minus_lost_dr(cover) for cover in self._intact_covers(harm, side)]
        if self.parent:
            return self.parent.covers(harm, side, situation) + covers
        added = self.sheet.work("dr.bonus", situation)
        return [Cover(added.terms[0].label, added), *covers] if added.value else covers

    @cached_property
    def special_dr(self) -> dict[str, int]:
        """The total DR against each kind of harm for which it differs from `usual_dr`."""
        words = harm_words(self.sheet.rules)
        spellings = {words.named_by(phrase): phrase for phrase in reversed(self.phrases)}
        found = {
            phrase: total_dr(self.covers(words.of_hit("", phrase_parts(phrase)[:1]))).whole
            for phrase in self.phrases
            if phrase in spellings.values()
        }
        found["attacks from behind"] = total_dr(self.covers(frozenset(), "behind")).whole
        return {phrase: dr for phrase, dr in found.items() if dr != self.usual_dr.whole}

    @property
    def phrases(self) -> list[str]:
        """The kinds of harm that the layers here single out."""
        said = (
            phrase
            for layer, points in self._points
            for phrase in (*(p.against for p in points), layer.only, layer.bane)
        )
        return [phrase for phrase in dict.fromkeys(said) if phrase not in ("", FRONTAL)]

    @property
    def pd(self) -> Worked:
        return self.pd_against("")

    def pd_against(self, damage_type: str) -> Worked:
        """The PD of the best piece here, with its modifier against this damage type. Layers do not add up."""
        pieces: dict[str, Worked] = {}
        for bonus, granted in sorted(self._layers_against(damage_type, "pd"), key=lambda layer: bool(layer[0].against)):
            piece, amount = pieces.get(granted.owner.id, Worked()), self.sheet.amount(granted)
            if bonus.against:
                pieces[granted.owner.id] = piece.plus(amount, f"against {bonus.against}").at_least(0)
            elif amount >= piece.value:
                pieces[granted.owner.id] = Worked.of(amount, granted.label)
        return max(pieces.values(), key=lambda worked: worked.value, default=Worked())

    @property
    def special_pd(self) -> dict[str, Number]:
        """The PD against each kind of damage for which it differs from `pd`."""
        kinds = (normalize(bonus.against) for bonus, _ in self._layers if bonus.to == "pd" and bonus.against)
        return {kind: pd for kind in kinds if (pd := self.pd_against(kind).value) != self.pd.value}

    @property
    def worn(self) -> bool:
        return any(isinstance(granted.owner, Item) for _, granted in self._layers)

    @property
    def flexible(self) -> bool:
        return bool(self._points) and all(layer.flexible for layer, _ in self._points)

    def _layers_against(self, damage_type: str, to: str) -> list[tuple[ArmorBonus, GrantedBonus]]:
        return [
            (bonus, granted)
            for bonus, granted in self._layers
            if bonus.to == to and (not bonus.against or is_a(self.sheet.rules, bonus.against, damage_type, ""))
        ]

    @cached_property
    def _kinds(self) -> set[str]:
        return {self.kind} if self.parent else {self.kind, "all"}

    @cached_property
    def _layers(self) -> list[tuple[ArmorBonus, GrantedBonus]]:
        granted = (*self.sheet.granted("dr"), *self.sheet.granted("pd"))
        return [
            (each.bonus, each)
            for each in granted
            if isinstance(each.bonus, ArmorBonus) and self._kinds & covered_kinds(each)
        ]

    @cached_property
    def _points(self) -> list[tuple[Layer, list[DrAmount]]]:
        found = []
        for layer in layers_of(self.sheet):
            kinds = self._kinds | ({"face"} if layer.force_field and self.kind == "eye" else set())
            if self.name == self.trunk:
                kinds |= {"torso"}
            if points := [each for each in layer.points if kinds & each.kinds and self.kind != each.bare]:
                found.append((layer, points))
        return found

    @remembered
    def _intact_covers(self, harm: frozenset[str], side: str) -> list[Cover]:
        covers = [self._cover(layer, points, harm, side) for layer, points in self._points]
        if self.location.dr:
            label = f"natural DR of the {self.name.lower()}"
            covers.append(Cover(label, Worked().plus(self.location.dr, label), loss=self._loss("", natural=True)))
        return covers

    def _cover(self, layer: Layer, points: list[DrAmount], harm: frozenset[str], side: str) -> Cover:
        named_by, worked = harm_words(self.sheet.rules).named_by, Worked()
        for amount, label, _, against, _ in points:
            sides, only = ("front", "") if against == FRONTAL else (layer.sides, against)
            if sides and side not in sides:
                worked = worked.with_uncounted(amount, label, note=f"only from: {sides}")
            elif passing := harm & (named_by(layer.bane) | (TOUCH if layer.skin else frozenset())):
                worked = worked.with_uncounted(amount, label, note=f"no help against {min(passing)}")
            elif not (only := only or layer.only):
                worked = worked.plus(amount, label)
            elif harm & named_by(only):
                worked = worked.plus(amount, type(label)(f"{label} against {only}"))
            elif amount > 0:
                worked = worked.with_uncounted(amount, label, note=f"only against {only}")
        loss = self._loss(layer.owner.id, natural=not isinstance(layer.owner, Item))
        return Cover(points[0].label, worked, layer, loss)

    def _loss(self, row: str, natural: bool) -> LostDR:
        # What covers the vitals is what covers the torso.
        return LostDR(row=row, location=self.trunk if self.kind == "vitals" else self.name, points=0, natural=natural)

    def _minus_lost_dr(self, cover: Cover) -> Cover:
        if not ((loss := cover.loss) and (lost_dr := self.sheet.state.lost_dr)):
            return cover
        losses = (each for each in lost_dr if each.row == loss.row and each.location in ("", loss.location))
        lost = min(sum(each.points for each in losses), max(0, cover.dr.whole))
        return cover._replace(dr=cover.dr.plus(-lost, "worn away"))


def total_dr(covers: list[Cover]) -> Worked:
    terms = tuple(term._replace(step="add") if term.step == "start" else term for c in covers for term in c.dr.terms)
    return Worked(sum(each.dr.value for each in covers), terms)


def hit_locations_of(sheet: StatSheet, body: Body, parent: HitLocation | None = None) -> Iterator[HitLocation]:
    roll = parse_dice(body.roll).lowest
    trunk = max(body.locations, key=lambda each: (normalize(each.kind) == "torso", each.to_hit))
    seen: dict[str, int] = {}
    for location in body.locations:
        name = f"{parent.name}: {location.name}" if parent else location.name
        seen[name] = seen.get(name, 0) + 1
        name += f" {seen[name]}" if seen[name] > 1 else ""
        place = HitLocation(
            sheet, location, name, range(roll, roll + location.slots), parent, parent.trunk if parent else trunk.name
        )
        roll += location.slots
        yield place
        if location.parts:
            yield from hit_locations_of(sheet, location.parts, place)
