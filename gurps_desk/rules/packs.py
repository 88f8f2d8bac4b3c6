"""The editions, house rules and presets that ship with the program."""

from collections.abc import Iterator
from functools import cache

from pydantic import TypeAdapter

from gurps_desk.core.bundled import RESOURCES
from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import normalize
from gurps_desk.model.effect import Effect
from gurps_desk.model.formula_text import SHIPPED
from gurps_desk.model.rule import Pack, Preset, Rule, Rulebook

_FOLDER = RESOURCES / "rules"

DEFAULT_PRESET = "all"


@cache
def editions() -> dict[str, Pack]:
    packs = _packs("editions")
    shared = {name for pack in packs.values() for name in (*pack.includes, *pack.supplements)}

    def whole(pack: Pack) -> Pack:
        parts = (*map(packs.__getitem__, pack.includes), pack, *map(packs.__getitem__, pack.supplements))
        return pack.but(rules=tuple(rule for part in parts for rule in part.rules))

    return {pack.id: whole(pack) for pack in reversed(packs.values()) if pack.id not in shared}


def edition(edition_id: str) -> Pack:
    if edition_id not in editions():
        raise DeskError(f"This version of GURPS Desk has no edition called “{edition_id}”.")
    return editions()[edition_id]


@cache
def house_packs() -> dict[str, Pack]:
    """The sets of switchable rules, each rule marked with its origin."""
    return {
        pack.id: pack.but(rules=tuple(rule.but(origin=pack.id) for rule in pack.rules))
        for pack in _packs("house").values()
    }


@cache
def house_rules() -> dict[str, Rule]:
    return {rule.id: rule for pack in house_packs().values() for rule in pack.rules}


def shipped_effects() -> Iterator[Effect]:
    """The effects of every edition and every built-in house rule."""
    packs = (*editions().values(), *house_packs().values())
    return (effect for pack in packs for rule in pack.rules for effect in rule.effects)


@cache
def presets() -> dict[str, Preset]:
    listed = TypeAdapter(list[Preset]).validate_json((_FOLDER / "presets.json").read_bytes())
    return {preset.id: preset for preset in listed}


def preset_rulebook(preset_id: str) -> Rulebook:
    if normalize(preset_id) not in presets():
        raise DeskError(f"There is no preset called “{preset_id}”. The presets are {', '.join(presets())}.")
    return _preset_rulebook(normalize(preset_id))


@cache
def _preset_rulebook(preset_id: str) -> Rulebook:
    preset = presets()[preset_id]
    rules = tuple(rule for pack in preset.packs for rule in house_packs()[pack].rules)
    return Rulebook(edition=preset.edition, rules=rules, settlements=preset.settlements)


def _packs(folder: str) -> dict[str, Pack]:
    paths = sorted((_FOLDER / folder).glob("*.json"))
    packs = (Pack.model_validate_json(path.read_bytes(), context=SHIPPED) for path in paths)
    return {pack.id: pack for pack in packs}
