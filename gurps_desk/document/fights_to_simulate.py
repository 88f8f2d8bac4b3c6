"""The fights and the rule sets that a campaign offers to the simulator. There is always something to play."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from gurps_desk.core.numbers import Number
from gurps_desk.document.authoring.rule_draft import blank_rule
from gurps_desk.document.rulebook import offered_rules, with_only_preset, with_rules, with_rules_switched
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.play.base.lookups import combatants_of
from gurps_desk.play.commands import fight
from gurps_desk.play.simulation.scenario import Scenario, of_encounter, of_fight
from gurps_desk.play.state import participants
from gurps_desk.play.trial.plan import stand_ins
from gurps_desk.play.trial.sample_fighters import SAMPLE_FIGHTERS
from gurps_desk.play.views.joining_and_leaving import able_to_join
from gurps_desk.rules.packs import presets

CURRENT, DOUBLES, STAND_INS = "current", "doubles", "stand-ins"
OWN_RULES, WITHOUT, WITH = "The campaign’s rules", "Without the rule", "With the rule"


class FightChoice(NamedTuple):
    name: str
    scenario: Callable[[Number | None], Scenario]
    """Builds the scenario, given the yards between the sides or None to leave them be. May raise `DeskError`."""


class RuleToCompare(NamedTuple):
    rule: Rule
    without: Rulebook
    with_it: Rulebook


def fight_choices(campaign: Campaign, rule: Rule | None = None) -> dict[str, FightChoice]:
    """The fights on offer, likeliest first. The key of a prepared encounter or an NPC is its id."""
    party = [each for each in map(campaign.character, participants.party(campaign)) if not each.copy_of]
    current, found = campaign.fight, {}
    if current and len({each.side for each in current.combatants}) > 1:
        name = f"This fight, from round {current.round}" if current.round else "The fight being set up"
        found[CURRENT] = FightChoice(name, partial(of_fight, campaign, at_range=True))
    elif party and any(each.side != party[0].side for each in combatants_of(campaign)):
        name = "The party against the foes being set up"
        found[CURRENT] = FightChoice(name, lambda yards: of_fight(fight.join_party(campaign), yards, at_range=True))
    if party:
        for encounter in reversed(campaign.encounters):
            found[encounter.id] = FightChoice(
                encounter.name, partial(of_encounter, campaign, encounter.id, at_range=True)
            )
        for foe in able_to_join(campaign):
            if foe.role == "npc" and foe.side != party[0].side:
                found[foe.id] = FightChoice(f"The party against {foe.name}", partial(_against, campaign, foe))
        found[DOUBLES] = FightChoice("The party against its doubles", partial(_mirrored, campaign.rulebook, party))
    hero, _, guard = stand_ins(rule) if rule else SAMPLE_FIGHTERS
    pair = [hero, guard.but(role="player")]
    found[STAND_INS] = FightChoice("Two stand-ins against their doubles", partial(_mirrored, campaign.rulebook, pair))
    return found


def fight_for_rule(campaign: Campaign, rule: Rule) -> str:
    """The key of a fight that suits trying the rule. A lone NPC is too easy, and a fight under way may be decided."""
    if rule.audience.kind == "trait":
        return STAND_INS
    unfit = CURRENT if participants.fight_is_on(campaign) else None
    return next(key for key in fight_choices(campaign) if key != unfit and not campaign.find(key))


def rule_to_compare(rulebook: Rulebook, rule: Rule) -> RuleToCompare:
    if rule.id in offered_rules(rulebook):
        return RuleToCompare(rule, *(with_rules_switched(rulebook, [rule.id], on) for on in (False, True)))
    # A book rule has no switch, so an empty one takes its place.
    return RuleToCompare(rule, with_rules(rulebook, [blank_rule().but(replaces=(rule.id,))]), rulebook)


def rulebook_choices(rulebook: Rulebook, asked: RuleToCompare | None = None) -> dict[str, Rulebook]:
    """The rulebooks on offer, by name. The first two are the default pair to compare."""
    shipped = {each.name: with_only_preset(rulebook, each.id) for each in presets().values()}
    if asked:
        return {WITHOUT: asked.without, WITH: asked.with_it, OWN_RULES: rulebook, **shipped}

    def switches(book: Rulebook) -> tuple[str, set[str]]:
        return book.edition, {each.id for each in book.rules if each.on}

    others = [name for name, book in shipped.items() if switches(book) != switches(rulebook)]
    nearest = min(others, key=lambda name: shipped[name].edition != rulebook.edition)
    return {OWN_RULES: rulebook, nearest: shipped[nearest], **shipped}


def _against(campaign: Campaign, foe: Character, yards: Number | None) -> Scenario:
    campaign = fight.end(campaign.but(agenda=())).but(agenda=())
    copies = 0 if fight.joins_as_itself(campaign, foe) else 1
    return of_fight(fight.join(fight.join_party(campaign), foe.id, copies), yards, at_range=True)


def _mirrored(rulebook: Rulebook, party: Sequence[Character], yards: Number | None) -> Scenario:
    """The party against copies of itself. The copies are NPCs, so a rule for players alone tips an even fight."""
    doubles = [each.but(id=f"{each.id}-double", name=f"{each.name}’s double", role="npc") for each in party]
    everyone = (*(each.but(group="Party") for each in party), *(each.but(group="Doubles") for each in doubles))
    campaign = Campaign(name="Simulation", rulebook=rulebook, characters=everyone)
    return of_fight(fight.add(campaign, [each.id for each in everyone], 0, "", False), yards, at_range=True)
