"""The trait or item that delivers a printed attack."""

import re
from collections.abc import Iterable

from gurps_desk.core.base import new_id
from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.model.rows import Item, Skill, Spell, Trait, TraitModifier
from gurps_desk.model.tree import R
from gurps_desk.model.weapon import Damage, Default, Weapon
from gurps_desk.rules.attack_text.words import FOLLOW_UP
from gurps_desk.rules.derived.innate_attacks import weapons_of
from gurps_desk.rules.weapon_notation import energy_for_dice
from gurps_desk.storage.libraries.starter import natural_attacks
from gurps_desk.storage.stat_block.block import BlockFieldError, figure_value
from gurps_desk.storage.stat_block.parsing.attacks import PrintedAttack
from gurps_desk.storage.stat_block.parsing.gear import NATURAL, usual_gun, weapon_called, weapon_like
from gurps_desk.storage.stat_block.parsing.list_splitting import split_outside_brackets
from gurps_desk.storage.stat_block.parsing.traits_and_skills import (
    skill_from,
    split_detail,
    starter_row,
    stem_and_level,
)

_PROJECTED = re.compile(r"\b(breath|gaze|spit|web)\b")
_FOLLOW_UP = re.compile(rf"{FOLLOW_UP}(?:,? [a-z ]+|\b)", re.IGNORECASE)
_AFFLICTS = re.compile(r"\baff(?:liction)?\b", re.IGNORECASE)
_NOT_WIELDED = re.compile(r"(?i)\((?:resist|[*-]\))|\bno damage\b|\bas above\b|\bcontest\b|\baura\b")
_OF_A_BEAST = re.compile(r"(?i)(?:wild|domestic) animal|quadruped|vermiform|ichthyoid|no (?:fine )?manipulators")
_SAPIENT_IQ = 6
"""The lowest IQ at which a creature uses tools (B15)."""
_AIMED = (Default(name="Innate Attack"), Default(base="dx", modifier=-4))
_TABLE_FIGURES = ("accuracy", "range", "rate_of_fire", "shots", "bulk", "recoil")
_USAGES = {"cut": "Swing", "imp": "Thrust"}


def row_for_attack(attack: PrintedAttack, edition: str) -> Trait | Item:
    """The row for a printed attack. Whatever it leaves out (length, hands, reach) comes from a starter weapon."""
    row, weight = _weightless_row(attack, edition), attack.statistics.get("weight")
    if not isinstance(row, Item):
        return row
    return row.but(weight=figure_value("weight", weight) if weight else 0, quantity=attack.quantity)


def _weightless_row(attack: PrintedAttack, edition: str) -> Trait | Item:
    known = starter_row(Item, attack.name, edition)
    if known and known.weapons:
        return known.but(weight=0, weapons=_weapons(attack, known.weapons))
    name, spell = normalize(attack.name), starter_row(Spell, attack.name, edition)
    if spell and spell.weapons and attack.damages and "reach" not in attack.statistics:
        return Trait(name=attack.name, weapons=_weapons(attack, spell.weapons))
    if NATURAL.search(name):
        unarmed, usage = natural_attacks(edition).weapons, _singular(name).replace("fist", "punch")
        usual = tuple(weapon.but(usage="") for weapon in unarmed if normalize(weapon.usage) == usage)
        other = Weapon(reach="C", ranged=bool(_PROJECTED.search(name)) and "reach" not in attack.statistics)
        other = other.but(defaults=_AIMED if other.ranged else unarmed[-1].defaults)
        return Trait(name=attack.name, weapons=_weapons(attack, usual, other))
    if not (attack.damages or _AFFLICTS.search(attack.remark)) and (usual_one := weapon_called(attack.name, edition)):
        name = usual_one.name if usual_gun(attack.name, edition) else attack.name
        return usual_one.but(name=name, weight=0, weapons=_weapons(attack, usual_one.weapons))
    if similar := weapon_like(attack.name, edition):
        weapon = next((each for each in similar.weapons if each.ranged == attack.ranged), similar.weapons[0])
        other = weapon.but(snap_shot=None, **dict.fromkeys(_TABLE_FIGURES, ""))
        # A thrown weapon keeps its Shots of T, so that throwing it uses it up.
        other = other.but(shots=weapon.shots) if weapon.shots.startswith("T") else other
        other = other.but(ranged="reach" not in attack.statistics and (other.ranged or "thrown" in name))
    elif "reach" not in attack.statistics and any(damage.type.startswith("pi") for _, damage in attack.damages):
        # Few weapons but guns and slings pierce.
        other = Weapon(ranged=True, defaults=(Default(name=attack.name), Default(base="dx", modifier=-4)))
    else:
        other = Weapon(reach="1", parry="0", defaults=(Default(name=attack.name), Default(base="dx")))
    return Item(name=attack.name, weapons=_weapons(attack, (), other))


def as_innate(owner: Trait | Item, traits: list[Trait], gear: list[Item], iq: Number | None) -> Trait | Item:
    """The attack's row as a trait, not an item, if it is named for a trait, is a beast's, or is a hold or a poison."""
    name, first = stem_and_level(owner.name)[0], owner.weapons[0]
    if not isinstance(owner, Item) or weapon_like(owner.name, "4e"):
        return owner
    if name in {stem_and_level(trait.name)[0] for trait in traits}:
        return Trait(name=owner.name, weapons=owner.weapons)
    if first.shots or first.recoil or _singular(owner.name) in {_singular(item.name) for item in gear}:
        return owner
    if _NOT_WIELDED.search(owner.name + f" {first.notes}" * (first.damage.type == "special")):
        return Trait(name=owner.name, weapons=tuple(each.but(parry="") for each in owner.weapons))
    return Trait(name=owner.name, weapons=owner.weapons) if is_beast(traits, iq) else owner


def is_beast(traits: Iterable[Trait], iq: Number | None) -> bool:
    """Whether it lacks the wits or the hands to use a weapon."""
    return (iq is not None and iq < _SAPIENT_IQ) or any(_OF_A_BEAST.match(trait.name) for trait in traits)


def with_listed_traits(natural: list[Trait], traits: list[Trait]) -> tuple[list[Trait], list[Trait]]:
    """Merge each trait that is also a printed attack into the attack's row, with its details as modifiers.

    Returns the attacks' rows and the other traits.
    """
    rest, joined = list(traits), []
    for row in natural:
        listed = next((each for each in rest if _is_printed_as(each, row)), None)
        if listed is None:
            joined.append(row)
            continue
        rest.remove(listed)
        details = (each.strip() for each in split_outside_brackets(split_detail(listed.name)[1], ";"))
        modifiers = tuple(TraitModifier(name=str(each)) for each in details if each and each not in row.name)
        modifiers += listed.modifiers
        joined.append(
            row.but(modifiers=modifiers, parameters=listed.parameters, page=listed.page, points=listed.points)
        )
    return joined, rest


def _is_printed_as(trait: Trait, row: Trait) -> bool:
    (stem, level), (row_stem, row_level) = stem_and_level(trait.name), stem_and_level(row.name)
    same = (
        stem == row_stem
        and row_level in (None, level or trait.levels)
        and split_detail(row.name.rstrip("0123456789 "))[1] in trait.name
    )
    # A follow-up or linked trait is left to `without_repeated_attack`.
    words = " ".join(each.name for each in (trait, *trait.modifiers))
    return same and not (trait.bonuses or re.search(rf"(?i){FOLLOW_UP}|\blink", words))


def merged_by_name(rows: list[R]) -> list[R]:
    """Merge rows of the same name, since a weapon may be printed once for each way of using it."""
    merged: dict[str, R] = {}
    for row in rows:
        earlier = merged.get(normalize(row.name))
        merged[normalize(row.name)] = earlier.but(weapons=earlier.weapons + row.weapons) if earlier else row
    return [_with_usages(row) if isinstance(row, Item) else row for row in merged.values()]


def _with_usages(row: R) -> R:
    """Name a weapon's unnamed modes Swing, Thrust or Thrown, so that they do not all have the same title."""
    unnamed = [each for each in row.weapons if not each.usage]

    def named(weapon: Weapon) -> Weapon:
        thrown = weapon.ranged and weapon.shots.startswith("T")
        usage = "Thrown" if thrown else "" if weapon.ranged else _USAGES.get(weapon.damage.type, "")
        return weapon.but(usage=weapon.usage or usage)

    return row.but(weapons=tuple(map(named, row.weapons))) if unnamed[1:] else row


def with_gear(weapons: list[Item], gear: list[Item], edition: str) -> tuple[list[Item], list[Item]]:
    """The items of the printed attacks and the rest of the gear, so that a weapon named in both attacks only once."""
    listed = {_singular(item.name): item for item in gear}
    printed = {
        (like.name, weapon.ranged)
        for item in weapons
        if (like := weapon_like(split_detail(item.name)[0], edition))
        for weapon in item.weapons
    }
    armed = {_singular(item.name) for item in weapons}

    def as_listed(item: Item) -> Item:
        entry = listed.get(_singular(item.name), item)
        item = item.but(quantity=entry.quantity, weight=entry.weight or item.weight, value=entry.value or item.value)
        return item.but(notes=entry.notes, bonuses=entry.bonuses or item.bonuses)

    return list(map(as_listed, weapons)), [
        item.but(weapons=tuple(weapon for weapon in item.weapons if (item.name, weapon.ranged) not in printed))
        for item in gear
        if _singular(item.name) not in armed
    ]


def _singular(name: str) -> str:
    return normalize(name).removesuffix("s")


def with_spells_attacks(spells: list[Spell], owners: list[Trait | Item]) -> tuple[list[Spell], list[Trait | Item]]:
    """Move each attack whose dice depend on energy, as in `1d burn/point`, to the spell of the same name."""
    by_energy = [owner for owner in owners if any(energy_for_dice(f"{w.damage.type} {w.usage}") for w in owner.weapons)]
    taken: set[str] = set()

    def armed(spell: Spell) -> Spell:
        own = [owner for owner in by_energy if normalize(owner.name) == normalize(spell.name)]
        taken.update(owner.id for owner in own)
        return spell.but(weapons=tuple(weapon for owner in own for weapon in owner.weapons)) if own else spell

    return list(map(armed, spells)), [owner for owner in owners if owner.id not in taken]


def without_repeated_attack(trait: Trait, attacks: list[PrintedAttack]) -> Trait:
    """Hide the attack of a trait such as `Burning Attack 3` if a printed attack already stands for it."""
    implied = () if trait.weapons else weapons_of(trait)
    types = {damage.type.partition(" ")[0] for attack in attacks for _, damage in attack.damages}
    named = any(normalize(attack.name).startswith(normalize(split_detail(trait.name)[0])) for attack in attacks)
    riding = any(_FOLLOW_UP.match(each.name) for each in trait.modifiers)
    follows = _FOLLOW_UP.search(split_detail(trait.name)[1])
    printed = (follows or riding) and any(_FOLLOW_UP.search(attack.remark) for attack in attacks)
    if implied and (printed or named or implied[0].damage.type in types):
        return trait.but(weapons=(implied[0].but(id=new_id(), hidden=True),))
    # Rules find the attack that carries it by the modifier.
    return trait.but(modifiers=(*trait.modifiers, TraitModifier(name=follows[0]))) if implied and follows else trait


def skills_among(attacks: list[PrintedAttack], listed: list[Skill], edition: str) -> list[Skill]:
    """The unlisted skills implied by attacks with a level and no damage, such as `Knife 13`."""
    levels = {each.name: each.level for each in attacks if each.level and not each.damages}
    known = {normalize(each.name) for each in listed}
    unlisted = (name for name in levels if normalize(name) not in known and starter_row(Skill, name, edition))
    return [skill_from(f"{name}-{levels[name]}", edition) for name in unlisted]


def with_printed_levels(row: R, attacks: list[PrintedAttack], skills: list[Skill]) -> R:
    """Give a missile spell its printed attack's level, and let a skill with no specialty serve for any specialty."""
    levels = [each.level for each in attacks if isinstance(row, Spell) and normalize(each.name) == normalize(row.name)]
    general = {skill.name for skill in skills if not skill.specialty}

    def aimed(weapon: Weapon) -> Weapon:
        defaults = tuple(each.but(specialty=None) if each.name in general else each for each in weapon.defaults)
        return weapon.but(defaults=defaults, fixed_level=levels[0] if levels else weapon.fixed_level)

    return row.but(weapons=tuple(map(aimed, row.weapons)))


def _weapons(attack: PrintedAttack, usual: tuple[Weapon, ...], other: Weapon | None = None) -> tuple[Weapon, ...]:
    fitting = [weapon for weapon in usual if weapon.ranged == attack.ranged] or list(usual)
    if attack.damages or not fitting:
        if not attack.damages and not attack.remark:
            raise BlockFieldError("attacks", f"“{attack.name}” needs its damage, as in {attack.name} (13): 1d+2 cut.")
        fitting = _with_printed_damage(attack, fitting or [other or Weapon()])
    printed = {key: value for key, value in attack.statistics.items() if key not in ("parry", "block", "weight")}
    printed |= {kind: "No" for kind in ("parry", "block") if attack.statistics.get(kind, "").lower() == "no"}
    if modifier := printed.pop("parry_modifier", ""):
        printed["parry"] = modifier.upper()
    if attack.statistics.get("parry", "").isdecimal():
        printed["parry"] = "0"
    printed |= {"usage": attack.usage} if attack.usage and len(fitting) == 1 else {}
    weapons = (weapon.but(fixed_level=attack.level, notes=attack.remark, **printed) for weapon in fitting)
    return tuple(w.but(ranged=True, reach="", parry="") if attack.ranged or w.ranged else w for w in weapons)


def _with_printed_damage(attack: PrintedAttack, models: list[Weapon]) -> list[Weapon]:
    weapons: list[Weapon] = []
    for usage, damage in attack.damages or [("", Weapon().damage.but(type="special"))]:
        alike = [model for model in models if model.damage.type == damage.type]
        alike.sort(key=lambda model: normalize(model.usage) != normalize(attack.usage))
        # `1d+1 cr or 1d-1 cr` is a baton swung, then thrust.
        alike.sort(key=lambda model: any(model.usage == each.usage for each in weapons))
        model = next(iter(alike or [each for each in models if each.usage == _USAGES.get(damage.type)]), models[0])
        damage = damage.but(type=damage.type or model.damage.type)
        if not usage and len(attack.damages) > 1:
            usage = model.usage if alike and len(models) > 1 else _usage(damage, attack)
        weapons.append(model.but(id=new_id(), usage=usage, damage=damage, strength=""))
    return weapons


def _usage(damage: Damage, attack: PrintedAttack) -> str:
    """A mode's name: Swing or Thrust for a melee weapon that cuts or impales, or else its damage type or dice."""
    wielded = not attack.ranged and not NATURAL.search(normalize(attack.name))
    if damage.dice and sum(each.type == damage.type for _, each in attack.damages) > 1:
        return damage.dice
    return _USAGES.get(damage.type, damage.type) if wielded else damage.type
