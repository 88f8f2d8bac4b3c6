"""Everything that one character can roll, each with its current target number."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.rows import Spell
from gurps_desk.model.task import Attempt
from gurps_desk.model.tree import find
from gurps_desk.play.base import odds
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands.cast_spell import usual_casting
from gurps_desk.play.procedures.requested_rolls import available_rolls, target_for
from gurps_desk.play.state.ammunition import load_text
from gurps_desk.play.state.attacks.defense_choices import baseline_defense
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.magic.casting_figures import CastingFigures
from gurps_desk.play.state.weapon_state import unready_reason
from gurps_desk.play.views.combatant_status import conditions_of
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.hands import in_hand, takes_the_hand, usable_attacks
from gurps_desk.rules.derived.sheet import Sheet

Group = Literal["attack", "defense", "attribute", "skill", "spell"]

_POINT_BLANK = 2
"""Yards: out of close combat, and with no penalty for range."""


class SheetRoll(NamedTuple):
    group: Group
    key: str
    """The id of a weapon or a spell, the key of a defense, or else the name."""
    name: str
    target: Worked | None
    note: str = ""
    refusal: str = ""
    attempt: Attempt | None = None
    in_hand: bool = False

    def chance_text(self, modifier: int = 0) -> str:
        """The chance of success as text. Below 3, only a defense may be tried (B344)."""
        if not self.target:
            return ""
        target = self.target.whole + modifier
        return odds.percent(odds.chance(target)) if target >= 3 or self.group == "defense" else "no roll"


def sheet_rolls(campaign: Campaign, who: str) -> list[SheetRoll]:
    sheet = sheet_in(campaign, who)
    found = [*_attacks(campaign, sheet), *_defenses(sheet)]
    for name, attempt in available_rolls(sheet).items():
        if attempt.kind == "spell" and (spell := find(sheet.build.spells, attempt.name)):
            found.append(_spell(campaign, sheet, name, spell))
        elif attempt.kind != "dodge":
            group: Group = "skill" if attempt.kind == "skill" else "attribute"
            found.append(SheetRoll(group, name, name, target_for(sheet, attempt), attempt=attempt))
    if sheet.out:
        unable = f"{sheet.character.name} is {conditions_of(sheet)[0].lower()}"
        found = [each._replace(refusal=unable) if each.group in ("attack", "spell") else each for each in found]
    return sorted(found, key=lambda each: normalize(each.name) if each.group in ("skill", "spell") else "")


def matching(rolls: Sequence[SheetRoll], typed: str) -> list[SheetRoll]:
    """The rolls in which each typed word starts a word of the name. Exact matches come first, then prefixes."""
    wanted = normalize(typed)

    def fits(roll: SheetRoll) -> bool:
        words = normalize(roll.name).replace("(", " ").replace("/", " ").replace("-", " ")
        return normalize(roll.name).startswith(wanted) or all(f" {word}" in f" {words}" for word in wanted.split())

    def rank(roll: SheetRoll) -> tuple[bool, ...]:
        name = normalize(roll.name)
        # An attack comes before the skill of its name, and a missile spell before its throw until it is cast.
        return (
            name != wanted or roll.group == "skill",
            not name.startswith(wanted),
            bool(roll.refusal),
            not roll.in_hand,
        )

    return sorted(filter(fits, rolls), key=rank)


def _attack_target(campaign: Campaign, sheet: Sheet, attack: Attack) -> Worked:
    """The skill for a plain attack at close range: with posture and grip, but before range, maneuver and target."""
    distance = _POINT_BLANK if attack.weapon.ranged else None
    declaration = Declaration(weapon=attack.weapon.id, off_hand=sheet.state.declaration.off_hand, distance=distance)
    return Strike(campaign, sheet.character.id, declaration).skill()


def _attacks(campaign: Campaign, sheet: Sheet) -> Iterator[SheetRoll]:
    """Bare hands and teeth come last."""
    held = in_hand(sheet)
    for attack in sorted(usable_attacks(sheet), key=lambda each: bool(each.situation.facts["weapon.natural"])):
        target = _attack_target(campaign, sheet, attack) if attack.needs_roll else None
        note = " · ".join(filter(None, (attack.damage_text, load_text(attack))))
        uncast = attack.in_play.uncast
        refusal = "Cast the spell first" if uncast else unready_reason(attack)
        roll = SheetRoll("attack", attack.weapon.id, attack.title, target, note, refusal)
        yield roll._replace(in_hand=bool(held and takes_the_hand(held) and held.weapon.id == attack.weapon.id))


def _defenses(sheet: Sheet) -> Iterator[SheetRoll]:
    defender = baseline_defense(sheet)
    for key, defense in defender.defenses.items():
        yield SheetRoll("defense", key, defense.label, defender.target(defense), refusal=defender.refusal(defense))


def _spell(campaign: Campaign, sheet: Sheet, name: str, spell: Spell) -> SheetRoll:
    figures = CastingFigures(campaign, sheet, spell, usual := usual_casting(campaign, sheet.character.id, spell))
    cost = f"{usual.energy}{'+' * (figures.step > 0 or figures.is_area)} {sheet.rules.name_of(usual.pool)}"
    return SheetRoll("spell", spell.id, name, figures.target, cost, figures.refusal)
