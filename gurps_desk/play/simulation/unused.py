"""What the combatants have that the simulated fights made no use of."""

from typing import NamedTuple

from gurps_desk.model.tree import leaves
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.simulation.scenario import shared_name
from gurps_desk.play.simulation.summary import Summary
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.traits_in_play import traits_in_play


class Unused(NamedTuple):
    name: str
    """The combatant's name, without a copy's number."""
    traits: list[str]
    """Attacks that were never made, and traits that the program leaves to the GM, wholly or in part."""
    spells: list[str]


def unused(summary: Summary) -> list[Unused]:
    members, found = summary.scenario.members, []
    for kind, member in {each.kind: each for each in members}.items():
        sheet = sheet_in(summary.scenario.campaign, member.id)
        used = {row for place, row in summary.rows_used if members[place].kind == kind}
        spells = [each.name for each in leaves(sheet.build.spells) if each.id not in used]
        if (traits := _unused_traits(sheet, used)) or spells:
            found.append(Unused(shared_name(sheet.character), traits, list(dict.fromkeys(spells))))
    return found


def _unused_traits(sheet: Sheet, used: set[str]) -> list[str]:
    # Everyone has fists and feet.
    powers = {each.owner.id for each in sheet.attacks if not each.body_part}
    names = (
        each.row.name + " (in part)" * (each.status == "partly" and key not in powers - used)
        for key, each in traits_in_play(sheet).items()
        if each.reminders or key in powers - used
    )
    return list(dict.fromkeys(names))
