"""The fields of a weapon, and of the defaults that give a weapon or skill its level."""

from functools import partial

from gurps_desk.core.base import new_id
from gurps_desk.core.errors import DeskError
from gurps_desk.core.metric import feet_text, parse_typed_length
from gurps_desk.core.numbers import Number, number_text, parse_number
from gurps_desk.model.matching import NumberTest
from gurps_desk.model.weapon import Damage, Default, Weapon
from gurps_desk.qt.editors.choice_labels import MISSILES
from gurps_desk.qt.editors.control_factories import (
    check_box,
    choice,
    dice,
    notation,
    number,
    parsed_text,
    text,
    text_match,
    whole,
)
from gurps_desk.qt.editors.controls import NumberMatchControl
from gurps_desk.qt.editors.list_browser import ListBrowser
from gurps_desk.qt.editors.list_cards import ListCards, ListSpec
from gurps_desk.qt.editors.pages.special_attack import special_field
from gurps_desk.qt.editors.suggestions import Suggestions
from gurps_desk.qt.widgets.model_form import ControlFactory, Field
from gurps_desk.rules.attack_text.words import parse_damage_type

_SKILL_BASES = {"skill": "Skill", "parry": "Parry with", "block": "Block with"}


def _names_skill(default: Default) -> bool:
    return default.base in _SKILL_BASES


def _exact_name(suggestions: tuple[str, ...] = (), placeholder: str = "") -> ControlFactory:
    """A control for a plain name, or for a text comparison if an import stored one."""
    plain = parsed_text(str, blank=None, placeholder=placeholder, suggestions=suggestions)
    return lambda wanted: (plain if isinstance(wanted, str | None) else text_match(suggestions))(wanted)


def default_list(known: Suggestions, noun: str, empty: str) -> ControlFactory:
    fields = [
        Field("From", "base", choice({**_SKILL_BASES, **known.attributes, "dodge": "Dodge", "10": "10"}), 1),
        Field("Skill", "name", _exact_name(known.skills, "any skill"), 2, _names_skill),
        Field("Specialty", "specialty", _exact_name(placeholder="any"), 2, _names_skill),
        Field("Modifier", "modifier", whole(), 1),
    ]
    at_tech_level = Field("Only at tech level", "tech_level", NumberMatchControl, 3)
    return partial(
        ListCards,
        ListSpec(
            noun,
            lambda default: [*fields, at_tech_level] if default.tech_level else fields,
            {
                "From a skill": lambda: Default(),
                "From an attribute": lambda: Default(base="dx"),
                "Only at some tech levels": lambda: Default(tech_level=NumberTest(number=0)),
            },
            empty,
        ),
    )


def _melee(weapon: Weapon) -> bool:
    return not weapon.ranged


def _ranged(weapon: Weapon) -> bool:
    return weapon.ranged


def _uses_strength(weapon: Weapon) -> bool:
    return weapon.damage.muscle != "none"


_STRENGTHS = {"striking": "Striking ST", "lifting": "Lifting ST", "iq": "IQ", "telekinesis": "Telekinesis"}


def _divisor(entered: str) -> Number:
    if (divisor := parse_number(entered.strip("()"))) <= 0:
        raise DeskError("It must be more than 0.")
    return divisor


def _damage(types: dict[str, str]) -> list[Field]:
    return [
        Field("Usage", "usage", text("Swing, Thrust, Thrown")),
        Field("Damage", "damage.muscle", choice({"swing": "Swing", "thrust": "Thrust", "none": "Fixed"}), 1),
        Field("Dice or adds", "damage.dice", dice("+1 or 2d"), 1),
        Field("Type", "damage.type", parsed_text(partial(parse_damage_type, types), suggestions=types), 1),
        Field("Armor divisor", "damage.armor_divisor", parsed_text(_divisor, number_text, blank=1), 1),
    ]


# Offered as completions, since no keyboard has the daggers.
_MARKED_STRENGTHS = [f"{score}{mark}" for score in range(1, 31) for mark in ("", "†", "‡")]
_FIGURES = [
    Field("Reach", "reach", notation(r"(c|\d+)\*?([,-](c|\d+)\*?)*", "C, 1-2* or C,1"), 1, _melee),
    Field("Parry", "parry", notation(r"no|[+-]?\d+[fu]{0,2}", "0, -1, 0U, 0F or No"), 1, _melee),
    Field("Block", "block", notation(r"no|[+-]?\d+", "0 or No"), 1, _melee),
    Field("Accuracy", "accuracy", notation(r"jet|\+?\d+(\+\d+)?", "2 or 5+2"), 1, _ranged),
    Field("Range", "range", notation(r"x?\d[\d.,]*([/-]x?\d[\d.,]*){0,2}", "150/1,800 or x10/x15"), 1, _ranged),
    Field("Rate of fire", "rate_of_fire", notation(r"jet|\d[\dx!#/]*", "1, 3x9 or 10!"), 1, _ranged),
    Field("Shots", "shots", notation(r"(t|\d[\d,+xs]*)(\(\d+i?\))?", "1(2), 8+1(3) or T(1)"), 1, _ranged),
    Field("Bulk", "bulk", notation(r"[+-]?\d+(/[+-]?\d+)?\*?", "-2"), 1, _ranged),
    Field("Recoil", "recoil", notation(r"[+-]?\d+(/\d+)?", "2"), 1, _ranged),
    Field("Minimum ST", "strength", notation(r"\d*[†‡*bmr]*", "10 or 11†", _MARKED_STRENGTHS), 1),
    Field(
        "Length",
        "length",
        parsed_text(partial(parse_typed_length, unit="ft"), feet_text, None, "ft or cm"),
        1,
    ),
    Field("Hands", "two_handed", choice({None: "As its ST", False: "One", True: "Two"}), 1, hint="† or ‡ means two"),
    Field("Snap Shot", "snap_shot", whole(0, blank=None, placeholder="3e only"), 1, _ranged),
    Field("Missile", "missile", choice(MISSILES), 2, _ranged),
]
_RARE = [
    Field("Mounted on a stand", "mounted", check_box(), rare=True),
    Field("Needs a crew", "crewed", check_box(), rare=True),
    Field("Hidden from the attacks", "hidden", check_box(), rare=True),
    Field("Final skill level", "fixed_level", whole(blank=None, placeholder="worked out"), rare=True),
    Field(
        "Strikes with bare flesh",
        "bare",
        choice({None: "Follows the attack", True: "Yes", False: "No"}),
        2,
        _melee,
        True,
    ),
    Field("Adds per die", "damage.adds_per_die", number(), rare=True),
    Field("Dice per level", "damage.dice_per_level", dice(), rare=True),
    Field("Fragmentation", "damage.fragments", text("such as 2d cut"), rare=True),
    Field("Muscle comes from", "damage.strength", choice(_STRENGTHS), 2, _uses_strength, True),
    Field("ST multiplier", "damage.strength_multiplier", number(0, blank=1, unit="x×"), 2, _uses_strength, True),
    Field("Muscle damage per level", "damage.muscle_per_level", check_box(), 2, _uses_strength, True),
    Field("Notes", "notes", text(), 6, rare=True),
]


def _title(weapon: Weapon) -> str:
    return weapon.usage or ("Ranged" if weapon.ranged else "Melee")


def weapon_list(known: Suggestions) -> ControlFactory:
    skills = default_list(known, "skill", "Add the skill it is used with, and that skill's defaults.")
    fields = [*_damage(known.damage_types), *_FIGURES, Field("Used with the best of", "defaults", skills, 6), *_RARE]
    fields.append(special_field(known))
    return partial(
        ListBrowser,
        ListSpec(
            "attack",
            lambda _: fields,
            {
                "Melee": lambda: Weapon(damage=Damage(muscle="swing"), reach="1", parry="0"),
                "Ranged": lambda: Weapon(ranged=True, damage=Damage(dice="1d"), rate_of_fire="1"),
            },
            "Add one attack for each way of using it, such as a swing, a thrust and a throw.",
            _title,
            lambda weapon: weapon.but(id=new_id(), source_id=""),
        ),
    )
