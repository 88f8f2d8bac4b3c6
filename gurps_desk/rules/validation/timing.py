"""Names that are in reach, but have no true value at the place where a formula reads them."""

from collections.abc import Iterator

from gurps_desk.core.text import upper_first
from gurps_desk.model.effect import STEPS_WITHOUT_FORMULA, Adjustment, actions_of
from gurps_desk.model.rule import Rule
from gurps_desk.rules.catalogue.attack_order import (
    KNOWN_FROM,
    REACHED_WHEN,
    ROLES,
    SETTLED_AT_DECLARATION,
    Stage,
    role_at,
    stage_at,
)
from gurps_desk.rules.catalogue.moments import MOMENTS
from gurps_desk.rules.catalogue.variables import VARIABLES
from gurps_desk.rules.derived.character_facts import FACTS
from gurps_desk.rules.evaluation.dependencies import bare_name, names_read, needs_start_value
from gurps_desk.rules.evaluation.ruleset import RuleSet
from gurps_desk.rules.validation.formula_sites import ANY_PLACE, Path
from gurps_desk.rules.validation.mistake import Mistake
from gurps_desk.rules.vocabulary import Reach, Vocabulary

_OWN_STEP_ONLY = {
    **dict.fromkeys(("roll.target", "grapple.roll", "disarm.roll", "parry.strike_roll", "resist.target"), ""),
    **dict.fromkeys(("resist.modifier", "explosion.reach", "fragments.reach", "spell.seconds", "patron.cost"), ""),
    **dict.fromkeys(("default.stat", "default.modifier", "skill.level", "points.starting", "points.replacement"), ""),
    **dict.fromkeys(("evade.roll", "attack.stray_skill", "movement.step", "movement.points"), ""),
    "damage.dice": "hit.dice",
    "trait.cost": "trait.listed_cost",
    "spell.skill": "spell.level",
    "spell.energy": "spell.cost",
}
"""Slots whose starting value exists only while they are worked out, each with a name to suggest in its place."""
_OWN_STEP_EXCEPTIONS = {("movement.step", "defense.steps_back")}
"""Exceptions to `_OWN_STEP_ONLY`: pairs of such a slot and another slot that is given its value anyway."""
_ONLY_AT = {
    "readying": ("readying",),
    "began": ("began",),
    **dict.fromkeys(("recurring", "running_out"), ("interval",)),
    "ended": ("lifted", "expired"),
    "checked": ("rolled",),
}
"""Variables that are set only at these moments, though other moments share their group of variables."""
_INHERITING_MOMENTS = ("follow_up", "rolled")
"""Moments that inherit the variables of the check before them."""
_EARLIER = {"hit.basic": "damage.basic"}
_SETTLED = (*SETTLED_AT_DECLARATION, "defense.skill")
_OF_THE_OCCASION = ("option.", "passed.", "failed.")
_ON_THE_SHEET = {
    **dict.fromkeys(("dodge", "parry.share", "parry.adds", "block.share", "block.adds"), "defense.skill"),
    **dict.fromkeys(("thrust", "swing"), "damage.adds"),
    **dict.fromkeys(("move", "basic_lift", "skill.level", "skill.based_on", "default.modifier", "trait.cost"), ""),
}
"""Slots that are worked out outside any attack, as stats are, each with the attack slot to suggest in its place."""


def absent_option_or_foe_mistakes(path: Path, change: Adjustment, rule: Rule, rules: RuleSet) -> Iterator[Mistake]:
    """Mistakes for reading an option or a foe that is never present when the adjusted slot is worked out."""
    on_the_sheet = change.slot in _ON_THE_SHEET or change.slot in rules.stats
    instead = f" Change “{rules.name_of(other)}” instead." if (other := _ON_THE_SHEET.get(change.slot)) else ""
    stage = stage_at(change.slot)
    for field in ("when",) if change.do in STEPS_WITHOUT_FORMULA else ("formula", "when"):
        for name in sorted(names_read(rule, getattr(change, field))):
            option = rules.options.get(name.removeprefix("option.")) if name.startswith("option.") else None
            if option and option.moment == "any_time":
                message = f"{option.name} is over once it is used. Have it give a condition, and read that."
            elif option and option.moment == "defense" and stage is not None and stage < Stage.ROLLED:
                message = f"{option.name} is chosen with the defense, which comes later than this."
            elif on_the_sheet and name.startswith(("foe.", "with_foe.", *_OF_THE_OCCASION)):
                label = rules.name_of(change.slot)
                message = f"{label} is worked out for the sheet, where there is no “{name}”.{instead}"
            else:
                continue
            yield Mistake((*path, field), message)


def timing_mistake(path: Path, name: str, reach: Reach, vocabulary: Vocabulary) -> Mistake | None:
    """Why the name would give a wrong value here, if it would."""
    rules, role = vocabulary.rules, role_at(reach.place)
    own = name if name in rules.slots else bare_name(name)
    party = name.partition(".")[0] if own != name else ""
    if reach.place == ANY_PLACE or own == reach.place == name or (name, reach.place) in _OWN_STEP_EXCEPTIONS:
        return None
    if party in ROLES and role is None:
        return Mistake(path, f"Here there is no telling who the {party} is. Write {own} or foe.{own}.")
    if party and party != role and ((own in VARIABLES and own not in FACTS) or own.startswith(_OF_THE_OCCASION)):
        return Mistake(path, f"“{own}” is the same for both parties, and takes no “{party}.”.", name, own)
    label = upper_first(vocabulary.everything[own].label) if own in vocabulary.everything else own
    check = rules.checks.get(own.removesuffix(".target")) if own.endswith(".target") else None
    if (own in _OWN_STEP_ONLY or check) and needs_start_value(rules, own):
        message = f"{label} is known only while it is worked out. In a change to it, read it as value."
        return Mistake(path, message, name, _OWN_STEP_ONLY.get(own, ""))
    if own in _ONLY_AT and reach.place in MOMENTS and not _is_given(own, reach.place, rules):
        return Mistake(path, f"{label} is known only at the moment “{MOMENTS[_ONLY_AT[own][0]].label}”.")
    if own in KNOWN_FROM and not _is_reached(KNOWN_FROM[own], reach):
        message = f"{label} is not known here, but only once {REACHED_WHEN[KNOWN_FROM[own]]}."
        return Mistake(path, message, name, _EARLIER.get(own, "") if _is_reached(Stage.LANDED, reach) else "")
    owner = role_at(own) if own in rules.slots and "attack" in rules.slots[own].situations else None
    if owner and role and owner != role and not party and own not in _SETTLED:
        return Mistake(path, f"{label} is the {owner}'s, and this is worked out for the {role}.", own, f"{owner}.{own}")
    return None


def _is_given(name: str, moment: str, rules: RuleSet) -> bool:
    """Whether the variable is set at `moment`. A check that another check calls inherits the caller's variables."""
    callers = (check for each in _ONLY_AT[name] for check in rules.checks_at(each))
    called = {each.name for check in callers for each in actions_of(check) if each.do == "check"}
    return moment in (*_ONLY_AT[name], *_INHERITING_MOMENTS) or any(
        each.id in called for each in rules.checks_at(moment)
    )


def _is_reached(stage: Stage, reach: Reach) -> bool:
    if (now := stage_at(reach.place)) is not None:
        return stage <= now
    return ("attack" if stage <= Stage.ROLLED else "defense" if stage == Stage.DEFENDED else "hit") in reach.situations
