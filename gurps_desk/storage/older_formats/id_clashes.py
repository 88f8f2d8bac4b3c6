"""Resolving clashes between the ids of a GM's own effects in a format 2 file and ids that the book added later."""

import re
from collections.abc import Iterator
from typing import Any

from gurps_desk.core.text import upper_first
from gurps_desk.model.action import COUNTING
from gurps_desk.model.effect import Adjustment, counters_of
from gurps_desk.model.rule import Pack, Rulebook
from gurps_desk.model.state import PART_OF_AN_FP
from gurps_desk.rules.catalogue.slots import SLOTS
from gurps_desk.rules.catalogue.variables import VARIABLES
from gurps_desk.rules.derived.character_facts import FACTS, FAMILIES
from gurps_desk.rules.packs import editions
from gurps_desk.storage.older_formats.renaming import Renaming

_IDS_IN_FORMAT_2 = {
    "condition": """dead exhausted grappled mentally_stunned mortal_wound out_of_fight recovering shock stunned
        unconscious""",
    "maneuver": """aim attack change_posture concentrate defense_block defense_dodge defense_double defense_parry
        determined do_nothing double evaluate feint feint_and_attack move move_and_attack ready strong wait""",
    "option": "deceptive drop extra_attack rapid_strike retreat tight_beam",
    "check": """botched_defense brain_blow certain_death consciousness crippled_arm crippled_leg death disarmed
        fainting fast_draw footing fright keep_going knockdown knocked_back knockout lingering mental_stun_recovery
        natural_healing overexertion second_wind stun_recovery take_shock waking""",
    "table": "attribute_costs book_tables damage_types difficulty encumbrance first_aid postures rapid_fire scale",
    "stat": """basic_move basic_speed dx fp fright_check hearing ht hp iq lifting_st per sm st striking_st taste_smell
        throwing_st touch vision will""",
    "limit": "pd_known snap_shot_known",
    "badge": "reeling tired",
    "body": "body",
}
"""The book's ids at the time of format 2. A GM's part with one of these ids was meant to replace the book's."""
_CATALOGUE_IN_FORMAT_2 = """
    armor_lacking_pd at_hp base basic_lift blocks_made broken condition counter critical current defense difficulty
    distance dodge encumbrance ended exists failed has_attacked height in_play leader levels location location.roll
    lost maintenance.target male maneuver maneuver_family margin minor move option out passed patron.cost physical
    player_character posture raised readying roll.target rolled shield skill.cost skills_known spell.cost spells_known
    strength success swing target_size target_speed tech_level techniques_known thrust used weapons_lacking_snap_shot
"""
"""The built-in names at the time of format 2 that a stat or a check could also have."""
_EXTENDED_RULES = frozenset({"falling", "critical-hits"})
"""Book rules that have gained conditions since format 2. Play depends on them, so they are never replaced."""


def resolve_id_clashes(data: dict[str, Any]) -> None:
    """Resolve each id clash in place: mark the newer book rule as replaced if that is enough, or rename the GM's id."""
    rulebook = data.get("rulebook", {})
    book = editions()[rulebook.get("edition", Rulebook().edition)]
    taken = {
        (effect.do, effect.id): rule.id
        for rule in book.rules
        for effect in rule.effects
        if not isinstance(effect, Adjustment) and effect.id not in _IDS_IN_FORMAT_2[effect.do].split()
    }
    declared = {*_stats_of_sheets(data), *(("counter", name) for name in _counters_in(data))}
    to_rename = {each for each in declared if _is_in_the_catalogue(*each)}
    to_rename |= declared & {("counter", name) for name in _counters_of(book)}
    for rule in rulebook.get("rules", ()):
        own = {(effect["do"], effect["id"]) for effect in rule.get("effects", ()) if "id" in effect}
        declared |= own
        clashing = {each for each in own if each in taken or _is_in_the_catalogue(*each)}
        apart = {each for each in clashing & taken.keys() if _stands_alone(book, taken[each], *each)}
        to_rename |= clashing - apart
        if apart:
            rule["replaces"] = [*rule.get("replaces", ()), *sorted({taken[each] for each in apart})]
    for character in data.get("characters", ()):
        for condition in character.get("state", {}).get("conditions", ()):
            if (key := ("condition", condition["kind"])) in taken and key not in declared:
                # Ids are lower case, so with a capital it stays the GM's own word.
                condition["kind"] = upper_first(condition["kind"])
    for do, name in sorted(to_rename):
        new = f"own_{name}"
        while (do, new) in declared:
            new += "_"
        data.update(Renaming(do, name, new).applied_to(data))


def _stats_of_sheets(data: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The attributes that came with GCS sheets."""
    for character in data.get("characters", ()):
        effects = (character.get("build", {}).get("own_rule") or {}).get("effects", ())
        yield from (("stat", effect["id"]) for effect in effects if effect["do"] == "stat")


def _counters_in(data: dict[str, Any]) -> Iterator[str]:
    """The names of the counters in the file. All are the GM's, since the book had none in format 2."""
    for character in data.get("characters", ()):
        yield from (name.partition(" ")[0] for name in character.get("state", {}).get("counters", ()))
    for rule in data.get("rulebook", {}).get("rules", ()):
        for effect in rule.get("effects", ()):
            actions = (action for each in (effect, *effect.get("outcomes", ())) for action in each.get("then", ()))
            yield from (action.get("name", "") for action in actions if action["do"] in COUNTING)


def _counters_of(book: Pack) -> set[str]:
    return {PART_OF_AN_FP, *counters_of(effect for rule in book.rules for effect in rule.effects)}


def _is_in_the_catalogue(do: str, name: str) -> bool:
    """Whether a slot that this stat or check creates has become a built-in name since format 2."""
    opened = {"stat": ("", ".cost"), "check": (".due", ".roll", ".target")}.get(do, ())
    new = {name + part for part in opened} - {*_CATALOGUE_IN_FORMAT_2.split(), *_IDS_IN_FORMAT_2["stat"].split()}
    return any(each in names for each in new for names in (SLOTS, VARIABLES, FACTS, FAMILIES))


def _stands_alone(book: Pack, rule_id: str, do: str, name: str) -> bool:
    """Whether replacing the book rule `rule_id` resolves the clash.

    It does only for a condition, maneuver or option that no other book rule mentions, and not for `_EXTENDED_RULES`.
    """
    if do not in ("condition", "maneuver", "option") or rule_id in _EXTENDED_RULES:
        return False
    mention = re.compile(rf"""(?:{do}\.|['"]){name}\b""")
    return not any(mention.search(rule.model_dump_json()) for rule in book.rules if rule.id != rule_id)
