"""Whom a rule's action befalls, and the actions that ask for nothing and set off nothing."""

from dataclasses import dataclass

from gurps_desk.core.formula import Value
from gurps_desk.model.effect import Action
from gurps_desk.model.rows import Item
from gurps_desk.play import conditions, wounds
from gurps_desk.play.draft import Draft, combatant_in, combatants_of
from gurps_desk.play.weapons import in_hand, unreadied
from gurps_desk.rules.catalogue.character import counter_name
from gurps_desk.rules.scope import CALM, RuleScope, Situation


@dataclass(frozen=True)
class Occasion:
    """Whom a check is for, and what it is about."""

    character: str
    situation: Situation = CALM
    weapon: str = ""
    wound: str = ""

    def given(self, facts: dict[str, Value]) -> "Occasion":
        return Occasion(self.character, self.situation.given(facts), self.weapon, self.wound)


def befallen(draft: Draft, action: Action, occasion: Occasion) -> list[Occasion]:
    """Others see the same situation, with the one who set it off as their foe."""
    who, foe = occasion.character, occasion.situation.foe
    if action.whom == "self":
        return [occasion]
    if action.whom == "foe":
        others = [foe.character.id] if foe and draft.campaign.find(foe.character.id) else []
    else:
        own = combatant_in(draft.campaign, who)
        others = [
            each.character
            for each in combatants_of(draft.campaign)
            if own and each is not own and (each.side == own.side) == (action.whom == "allies")
            if not draft.sheet(each.character).out
        ]
    return [Occasion(other, occasion.situation.against(draft.sheet(who))) for other in others]


def simply_do(draft: Draft, action: Action, amount: int, subject: Occasion, scope: RuleScope) -> None:
    """`scope` is that of the one who set it off."""
    who = subject.character
    match action.do:
        case "end":
            conditions.lift(draft, who, lambda condition: condition.kind == action.name)
        case "posture":
            conditions.set_posture(draft, who, action.name)
        case "count" | "set":
            name = counter_name(action.name, scope.evaluate(action.key) if action.key else "")
            _count(draft, who, name, amount, afresh=action.do == "set")
        case "say":
            draft.say(who, scope.words(action.text))
        case "stop_bleeding":
            wounds.stop_bleeding(draft, who, subject.wound)
        case "drop":
            _drop(draft, subject)


def _count(draft: Draft, who: str, name: str, amount: int, afresh: bool) -> None:
    """To start `wear` afresh is to start `wear torso` afresh too."""
    before = draft.sheet(who).state.counters
    kept = {each: count for each, count in before.items() if not (afresh and f"{each} ".startswith(f"{name} "))}
    total = kept.get(name, 0) + amount
    if (after := {each: count for each, count in {**kept, name: total}.items() if count}) != before:
        draft.set_state(who, counters=after)
        draft.say(who, f": {name.replace('_', ' ')} is now {total}")


def _drop(draft: Draft, occasion: Occasion) -> None:
    sheet = draft.sheet(occasion.character)
    attack = sheet.attack(occasion.weapon) or in_hand(sheet)
    if attack and isinstance(attack.owner, Item):
        draft.change(occasion.character, lambda character: unreadied(character, attack))
        draft.say(occasion.character, f"drops the {attack.name}")
