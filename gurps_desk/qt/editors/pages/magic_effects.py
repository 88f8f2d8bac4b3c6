"""The list of what a spell or potion does."""

from functools import partial

from gurps_desk.core.units import duration_text, parse_duration
from gurps_desk.model.magic import MagicAction, MagicEffect
from gurps_desk.model.rows import Item, Spell
from gurps_desk.play.state.magic.spell_effects import effect_words, effects_of
from gurps_desk.qt.editors.control_factories import choice, dice, parsed_text, text, whole
from gurps_desk.qt.editors.list_cards import ListCards, ListSpec
from gurps_desk.qt.widgets.model_form import ControlFactory, Field
from gurps_desk.rules.evaluation.ruleset import RuleSet

_TITLES: dict[MagicAction, str] = {
    "condition": "Gives a condition",
    "modifier": "Changes all rolls",
    "end": "Ends a condition",
    "restore": "Restores points",
    "damage": "Does damage, past any DR",
    "store": "Holds energy for spells, a point for each use",
}


def effect_list(rules: RuleSet, row: Spell | Item) -> ControlFactory:
    actions = [each for each in _TITLES if each != "store" or isinstance(row, Item)]
    new = {
        _TITLES[action]: partial(MagicEffect, do=action, name=next(iter(_names(rules, action)), ""))
        for action in actions
    }
    fields = partial(_fields, rules, isinstance(row, Spell))
    return partial(
        ListCards, ListSpec("effect", fields, new, _empty_list_text(rules, row), lambda each: _TITLES[each.do])
    )


def _empty_list_text(rules: RuleSet, row: Spell | Item) -> str:
    if listed := effects_of(rules, row.but(effects=())):
        words = (effect_words(rules, each) + f" for each {each.energy} energy" * bool(each.energy) for each in listed)
        return f"By the rules: {'; '.join(words)}. Effects added here replace that."
    if isinstance(row, Spell):
        return "Add what it does to its subject. With no effect and no attack, that is left to the GM."
    return "Add what using it does, as for a potion."


def _names(rules: RuleSet, action: MagicAction) -> dict[str, str]:
    match action:
        case "condition" | "end":
            return dict(sorted(((key, each.name) for key, each in rules.conditions.items()), key=lambda pair: pair[1]))
        case "restore":
            return {key: each.name for key, each in rules.pools.items()}
        case "damage":
            return rules.choices("damage_types")
    return {}


def _fields(rules: RuleSet, of_spell: bool, effect: MagicEffect) -> list[Field]:
    def counts(each: MagicEffect) -> bool:
        kind = rules.conditions.get(each.name)
        return each.do != "condition" or bool(kind and kind.has_levels)

    if effect.do == "store":
        return []
    if effect.do == "modifier":
        fields = [Field("Shown as", "name", text("its name"), 3)]
    else:
        label = {"restore": "Pool", "damage": "Type"}.get(effect.do, "Condition")
        fields = [Field(label, "name", choice(_names(rules, effect.do)), 3)]
    if effect.do == "end":
        return fields
    fields.append(Field("Amount", "amount", dice("2, or 1d"), 1, counts))
    if effect.do in ("condition", "modifier"):
        usual = "as the spell" if of_spell else "until removed"
        span = parsed_text(partial(parse_duration, assumed="s"), lambda n: duration_text(n) if n else "", 0, usual)
        fields.append(Field("Lasts", "seconds", span, 2))
    if of_spell:
        fields += [
            Field("For each so much energy", "energy", whole(0), 2, counts, hint="0 if more energy adds nothing"),
            Field("At most so many times", "most", whole(0), 2, lambda each: each.energy, hint="0 for no limit"),
        ]
    return fields
