"""Rolling on the critical hit table, for any attack that does damage."""

from typing import NamedTuple

from gurps_desk.play.base.blow import location_facts
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Steps
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.state.hit_location import location_hit
from gurps_desk.rules.derived.hit_locations import HitLocation
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation


class CriticalHit(NamedTuple):
    situation: Situation
    """The hit's situation, with the table's result if the rules apply it."""
    place: HitLocation
    """The location hit, which the table's result may have changed."""
    hint: str
    """The hint to show with the damage roll."""


def roll_critical_hit(
    draft: Draft, attacker: str, victim: Sheet, situation: Situation, place: HitLocation
) -> Steps[CriticalHit]:
    table = str(victim.value("attack.critical_table", situation.given(location_facts(place))))
    cause = CheckContext(attacker, situation.given(location_facts(place)).against(victim))
    if not table or not (roll := (yield from checks.roll_on_table(draft, attacker, table, cause=cause))):
        return CriticalHit(situation, place, "")
    if applied := victim.rules.look_up("exact", "book_tables", table, "applied for you"):
        situation = situation.given({"hit.critical_roll": roll})
        place = location_hit(victim, situation, place)
        situation = situation.given(location_facts(place))
    page = victim.rules.look_up("exact", "book_tables", table, "page")
    effect = "is applied for you" if applied else "is yours to apply: put extra damage in Modifier"
    return CriticalHit(situation, place, f"Critical result {roll} ({page}) {effect}.")
