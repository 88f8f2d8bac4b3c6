"""The fields of a special attack. Their values are parsed from the weapon's text until the user corrects them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from gurps_desk.core.units import duration_text, parse_duration
from gurps_desk.model.payload import Payload, Special
from gurps_desk.model.rows import Row
from gurps_desk.model.weapon import Weapon
from gurps_desk.qt.editors.control_factories import check_box, choice, dice, names, number, parsed_text, text, whole
from gurps_desk.qt.editors.list_cards import ListCards, ListSpec
from gurps_desk.qt.editors.suggestions import Suggestions
from gurps_desk.qt.widgets.model_form import Control, ControlFactory, Field, Form
from gurps_desk.rules.attack_text.special_attacks import special_without_secrets

_DELIVERIES = {
    "": "One target",
    "jet": "Jet",
    "cone": "Cone",
    "area": "Area",
    "explosion": "Explosion",
    "aura": "Aura",
    "malediction": "Malediction",
}
_PARTS = {"main": "The attack itself", "follow_up": "Follow-up", "linked": "Linked", "side_effect": "Side effect"}
_NEW = {
    "Follow-up damage": lambda: Payload(dice="1d", damage_type="tox", tags=("poison",)),
    "Linked damage": lambda: Payload(part="linked", dice="1d", damage_type="burn"),
    "Affliction": lambda: Payload(part="main", condition="stunned", resisted_by="ht"),
    "Side effect": lambda: Payload(part="side_effect", condition="stunned", resisted_by="ht"),
    "Resistance or cycles for its own damage": lambda: Payload(part="main", resisted_by="ht"),
}


def _duration(placeholder: str, blank: int = 0) -> ControlFactory:
    return parsed_text(parse_duration, lambda seconds: duration_text(seconds) if seconds else "", blank, placeholder)


def _has_own_dice(payload: Payload) -> bool:
    return payload.part != "main"


def _payload_fields(known: Suggestions, payload: Payload) -> list[Field]:
    own_words = {payload.condition: payload.condition}
    return [
        Field("Part", "part", choice(_PARTS), 2),
        Field("Dice", "dice", dice("none"), 1, _has_own_dice),
        Field("Type", "damage_type", choice({"": "None", **known.damage_types}), 1, _has_own_dice),
        Field("Condition", "condition", choice({**own_words, "": "None", **known.conditions}), 2),
        Field("Resisted by", "resisted_by", choice({"": "No roll", **known.attributes}), 2),
        Field("At", "resist_modifier", whole(blank=None, placeholder="by level"), 1, lambda each: each.resisted_by),
        Field("Level or ST", "level", whole(1, blank=1), 1, rare=True),
        Field("Tags", "tags", names("such as poison"), 2, rare=True),
        Field("Armor divisor", "armor_divisor", number(0, blank=1), 1, rare=True),
        Field("Dice if resisted", "dice_if_resisted", dice("none"), 1, lambda each: each.resisted_by, True),
        Field("Lasts", "seconds", _duration("by the rules"), 1, lambda each: each.condition, True),
        Field("Times as long", "lasts_times", whole(1, blank=1), 1, lambda each: each.condition, True),
        Field("Permanent", "permanent", check_box(), 1, lambda each: each.condition, True),
        Field("Chosen on the card", "optional", check_box(), 2, _has_own_dice, True),
        Field("Onset", "onset", _duration("at once"), 1, rare=True),
        Field("Cycles", "cycles", whole(1, blank=1), 1, rare=True),
        Field("Every", "interval", _duration("1 s", 1), 1, lambda each: each.cycles > 1),
    ]


def _special_fields(known: Suggestions) -> list[Field]:
    parts = ListSpec("part", partial(_payload_fields, known), _NEW, "It does only its own damage.")
    return [
        Field("Delivery", "delivery", choice(_DELIVERIES), 2),
        Field("Radius, yards", "size", number(0), 1, lambda each: each.delivery == "area"),
        Field("Width, yards", "size", number(0), 1, lambda each: each.delivery == "cone"),
        Field("Level", "size", number(0), 1, lambda each: each.delivery == "malediction"),
        Field("Tags", "tags", names("such as fire, silver, ignores dr"), 3),
        Field("Costs FP", "fp_cost", whole(0), 1, starts_line=True),
        Field("Uses a day", "uses_a_day", whole(0, placeholder="any"), 1),
        Field("Recharge", "recharge", _duration("none"), 2),
        Field("Needs no attack roll", "no_roll", check_box(), 2),
        Field("Parts", "payloads", partial(ListCards, parts), 6),
        Field("Not fully applied", "reminder", text("Shown when the attack is made"), 6),
    ]


@dataclass(frozen=True)
class _SpecialAttackField(Field):
    """Edits a weapon's `special`, which defaults to what is parsed from its text and is stored only if it differs."""

    owners: Mapping[str, Row] = field(default_factory=dict)

    def read(self, model: Weapon) -> Special:
        return special_without_secrets(self.owners.get(model.id, Row()), model)

    def written(self, model: Weapon, value: Special) -> Weapon:
        plain = model.but(special=None)
        return plain if value == self.read(plain) else model.but(special=value)

    def differs_from_default(self, model: Weapon) -> bool:
        return self.read(model) != Special()


def special_field(known: Suggestions) -> Field:
    def control(special: Special) -> Control:
        return Form(_special_fields(known), special)

    hint = "Read from the type, usage, notes and the trait's modifiers, until you change it here"
    return _SpecialAttackField("Special attack", "special", control, 6, rare=True, hint=hint, owners=known.owners)
