"""Choosing a spell that harms or heals, or a healing potion."""

from collections.abc import Iterator
from typing import NamedTuple

from gurps_desk.core.memo import cache_by_identity
from gurps_desk.core.pausable import Pausable
from gurps_desk.model.effect import actions_of
from gurps_desk.model.magic import MagicEffect
from gurps_desk.model.rows import Spell
from gurps_desk.model.tree import leaves
from gurps_desk.play.base.lookups import sheet_in, side_members
from gurps_desk.play.base.odds import chance
from gurps_desk.play.commands.cast_spell import usual_casting
from gurps_desk.play.procedures.magic.item_use import usable_items
from gurps_desk.play.procedures.rule_checks.check_rolls import check_prompt
from gurps_desk.play.simulation.tactics.harm import condition_worth, mean
from gurps_desk.play.simulation.tactics.matchup import Variant
from gurps_desk.play.simulation.tactics.plan import Plan
from gurps_desk.play.simulation.tactics.turn import Turn, share_left
from gurps_desk.play.simulation.tactics.weapons import POOR_SKILL, SHOOTER_BIAS, value_over_time
from gurps_desk.play.state.battle_map.map_figures import figure_of
from gurps_desk.play.state.conditions import is_dead
from gurps_desk.play.state.magic.casting_figures import CastingFigures
from gurps_desk.play.state.magic.spell_effects import amount_of, effects_of
from gurps_desk.play.state.turn_order import rounds_for
from gurps_desk.play.state.weapon_state import held_missile_spell
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import NO_SITUATION

_BADLY_HURT = 1 / 3
_LEAST_SKILL_TO_THROW = 8
"""Below this skill, a missile spell is not worth its energy."""
_MOST_LEVELS = 4
_LONGEST_CASTING = 5
"""In turns."""


class Spellbook(NamedTuple):
    harming: list[Spell]
    healing: list[Spell]


def _heals(effect: MagicEffect) -> bool:
    return effect.do == "restore" and effect.name == "hp"


@cache_by_identity(256)
def _spellbook(sheet: Sheet) -> Spellbook:
    book, rules = Spellbook([], []), sheet.rules
    held = {each.owner.id for each in sheet.attacks if each.is_missile_spell or each.energy_for_dice}
    for spell in leaves(sheet.build.spells):
        effects = effects_of(rules, spell)
        given = [rules.conditions[each.name] for each in effects if each.do == "condition"]
        # A condition with levels, such as Clumsiness, only hinders.
        stops = any(each.out or (spell.resisted_by and not each.has_levels) for each in given)
        if spell.id in held or stops or any(each.do == "damage" for each in effects):
            book.harming.append(spell)
        elif any(map(_heals, effects)):
            book.healing.append(spell)
    return book


def spellbook(turn: Turn) -> Spellbook:
    if turn.style.plain or not turn.sheet.build.spells:
        return Spellbook([], [])
    return _spellbook(sheet_in(turn.start, turn.who))


def _castings(turn: Turn, spell: Spell, subject: str, yards: int) -> Iterator[CastingFigures]:
    """The spell's figures at each level that the caster can cast soon enough, and without fainting."""
    sheet = turn.sheet
    for level in range(1, _MOST_LEVELS + 1) if sheet.skills.level(spell) else ():
        figures = CastingFigures(
            turn.campaign, sheet, spell, usual_casting(turn.campaign, turn.who, spell, subject, level)
        )
        casting = figures.casting.but(subject="") if figures.attack else figures.casting.but(distance=yards)
        figures = CastingFigures(turn.campaign, sheet, spell, casting)
        too_dear = casting.energy and casting.energy >= sheet.current(casting.pool)
        if too_dear or rounds_for(turn.campaign, casting.seconds) > _LONGEST_CASTING or figures.refusal:
            return
        yield figures
        if not figures.step or level == figures.most_levels:
            return


def _plan(turn: Turn, foe: str, figures: CastingFigures) -> Plan | None:
    card = turn.first_allowed(turn.card(foe), turn.maneuvers("concentrate"))
    return Plan(card, f"Casts {figures.spell.name}", figures.casting) if card else None


def attack_spell(turn: Turn, foe: str, to_beat: float) -> Pausable[Plan | None]:
    """A plan to cast the best attack spell, if it is worth more than `to_beat`, the value of the best weapon."""
    best, yards = None, turn.yards_to(foe)
    for spell in () if turn.sheet.state.charged else spellbook(turn).harming:
        for figures in _castings(turn, spell, foe, yards if yards > 1 else 0):
            if (skill := figures.target.whole) < POOR_SKILL and not turn.is_engaged:
                break
            casting_turns = max(1, rounds_for(turn.campaign, figures.casting.seconds))
            turns = casting_turns + bool(figures.attack)
            success = float(chance(skill)) * _chance_undisturbed(turn, casting_turns)
            from_afar = not (turn.is_engaged or (figures.attack and not figures.attack.weapon.ranged))
            worth = success * (SHOOTER_BIAS if from_afar else 1) * (yield from _worth(turn, foe, figures))
            if (value := value_over_time(worth, turns - 1, turns)) > to_beat:
                best, to_beat = figures, value
        yield
    return _plan(turn, foe, best) if best else None


def _chance_undisturbed(turn: Turn, casting_turns: int) -> float:
    """The chance to keep concentrating. A foe nearby forces a defense or a wound each turn, and so a roll (B236)."""
    return chance_to_concentrate(turn.sheet) ** (casting_turns - 1) if turn.is_engaged and casting_turns > 1 else 1


def chance_to_concentrate(sheet: Sheet) -> float:
    """The chance to pass the check that a distraction calls for. 1 if the rules in force have none."""
    distractions = sheet.rules.checks_at("after_defense")
    called = {action.name for check in distractions for action in actions_of(check) if action.do == "check"}
    for check in (*distractions, *filter(None, map(sheet.rules.checks.get, sorted(called)))):
        if check.roll and any(action.do == "lose_concentration" for action in actions_of(check)):
            target = check_prompt(sheet, check, NO_SITUATION).target()
            return float(chance(target.whole)) if target else 0
    return 1


def _worth(turn: Turn, foe: str, figures: CastingFigures) -> Pausable[float]:
    """The spell's mean injury, given that the casting succeeds."""
    victim, yards = sheet_in(turn.campaign, foe), turn.yards_to(foe)
    if attack := figures.attack:
        if yards > ((attack.ranges[1] or yards) if attack.weapon.ranged else attack.reach[1] + 2):
            return 0.0
        matchup = turn.matchup(foe, (figures.spell.id, figures.power))
        plain = Variant(attack.weapon.id, turn.plain_maneuver)
        change = matchup.skill(plain, max(1, yards)) - matchup.skill(plain) if attack.weapon.ranged else 0
        if not turn.is_engaged and matchup.skill(plain) + change < _LEAST_SKILL_TO_THROW:
            return 0.0
        return (yield from matchup.worth(plain, change))
    if figures.casting.resisted_by and victim.flag("immune", figures.subjects_situation):
        return 0.0
    harm = sum(mean(amount_of(each, figures.times(each))) for each in figures.effects if each.do == "damage")
    harm += sum(condition_worth(victim, each.name) for each in figures.effects if each.do == "condition")
    if resisted_by := figures.casting.resisted_by:
        harm *= _chance_to_win(figures.target.whole - int(victim.score(resisted_by)))
    return harm


def _chance_to_win(lead: int) -> float:
    """The rough chance to win a Quick Contest with a skill that is `lead` higher."""
    return float(chance(10 + round(lead * 0.7)))


def heal(turn: Turn, foe: str) -> Plan | None:
    """A plan to cast healing on the worst hurt of its side who is still fighting, or else to drink a potion."""
    if (spells := spellbook(turn).healing) and not held_missile_spell(turn.sheet):
        for patient in _patients(turn):
            on_map = figure_of(turn.campaign, turn.who) and patient != turn.who
            yards = turn.yards_to(patient) if on_map else 0
            castings = (each for spell in spells for each in _castings(turn, spell, patient, yards if yards > 1 else 0))
            sure = [each for each in castings if each.target.whole >= POOR_SKILL]
            if best := max(sure, key=_healing_per_second, default=None):
                return _plan(turn, foe, best)
    if turn.style.plain or share_left(turn.sheet, "hp") > _BADLY_HURT:
        return None
    for item, effects in usable_items(turn.campaign, turn.sheet.character.id).values():
        if any(map(_heals, effects)) and (card := turn.first_allowed(turn.card(foe), turn.maneuvers("ready"))):
            return Plan(card, f"Uses {item.name}", item=item.id)
    return None


def _healing_per_second(figures: CastingFigures) -> float:
    points = sum(mean(amount_of(each, figures.times(each))) for each in figures.effects if _heals(each))
    return points * float(chance(figures.target.whole)) / max(1, figures.casting.seconds)


def _patients(turn: Turn) -> list[str]:
    side = (sheet_in(turn.campaign, who) for who in side_members(turn.campaign, turn.who))
    hurt = (each for each in side if not (each.out or is_dead(each)) and share_left(each, "hp") <= _BADLY_HURT)
    return [each.character.id for each in sorted(hurt, key=lambda each: share_left(each, "hp"))]
