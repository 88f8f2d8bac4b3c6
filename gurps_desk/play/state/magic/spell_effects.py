"""What a spell or potion does: its row's own effects, or those that the rules list under its name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from pydantic import ValidationError

from gurps_desk.core.dice import MOST_DICE, Dice, parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import signed
from gurps_desk.core.text import normalize
from gurps_desk.core.units import duration_text
from gurps_desk.model.magic import MagicEffect
from gurps_desk.model.rows import Item, Spell
from gurps_desk.rules.evaluation.ruleset import RuleSet

_FIELDS = {"does": "do", "what": "name", "amount": "amount", "energy": "energy", "most": "most", "seconds": "seconds"}
_IGNORED_WORDS = frozenset(("of", "pt", "point"))


def effects_of(rules: RuleSet, row: Spell | Item) -> tuple[MagicEffect, ...]:
    """The row's effects, except any that name something the rules in force lack. Those are left to the GM."""
    table_id = "spell_effects" if isinstance(row, Spell) else "item_effects"
    return tuple(each for each in row.effects or _listed(rules, table_id, row.name) if _is_known(rules, each))


def is_applied(rules: RuleSet, spell: Spell) -> bool:
    """Whether the program applies the spell's effect, rather than leaving it to the GM."""
    used = "spell_uses" in rules.tables and rules.look_up("exact", "spell_uses", spell.name)
    return bool(spell.weapons or used or effects_of(rules, spell))


def amount_of(effect: MagicEffect, times: int) -> Dice:
    dice = parse_dice(effect.amount)
    return dice.repeated(min(times, MOST_DICE // dice.count) if dice.count else times)


def effect_words(rules: RuleSet, effect: MagicEffect, times: int = 1) -> str:
    """The effect as text, such as `Armor 3` or `regains 2d HP`."""
    dice, name = amount_of(effect, times), rules.name_of(effect.name)
    amount = str(dice if dice.count else dice.lowest)
    span = f" for {duration_text(effect.seconds)}" if effect.seconds else ""
    match effect.do:
        case "condition":
            return name + (f" {amount}" if rules.conditions[effect.name].has_levels else "") + span
        case "modifier":
            return f"{amount if dice.count else signed(dice.lowest)} to all rolls{span}"
        case "end":
            return f"ends {name}"
        case "restore":
            return f"regains {amount} {name}"
        case "damage":
            return f"takes {amount} {rules.choices('damage_types')[effect.name]}, past any DR"
        case "store":
            return "holds energy for spells"


def _words(name: str) -> frozenset[str]:
    """The key words, so that `Potion of Healing` is `Healing Potion`, and `20 pt Powerstone` is `Powerstone`."""
    return frozenset(re.findall(r"[^\W\d]+", normalize(name))) - _IGNORED_WORDS


@lru_cache(maxsize=1024)
def _listed(rules: RuleSet, table_id: str, row_name: str) -> tuple[MagicEffect, ...]:
    return tuple(_read_from_table(rules, table_id, row_name))


def _read_from_table(rules: RuleSet, table_id: str, row_name: str) -> Iterator[MagicEffect]:
    table, wanted = rules.tables.get(table_id), _words(row_name)
    for cells in table.keyed_rows if table else ():
        if table and wanted and _words(str(cells[0])) == wanted:
            given = {
                _FIELDS[name]: str(cell) for name, cell in zip(table.columns, cells, strict=False) if name in _FIELDS
            }
            # A GM's copy of the table may hold anything. What cannot be read is left to the GM.
            with suppress(ValidationError, DeskError):
                yield MagicEffect.model_validate({name: cell for name, cell in given.items() if cell}, strict=False)


def _is_known(rules: RuleSet, effect: MagicEffect) -> bool:
    match effect.do:
        case "condition" | "end":
            return effect.name in rules.conditions
        case "restore":
            return effect.name in rules.pools
        case "damage":
            return effect.name in rules.choices("damage_types")
    return True
