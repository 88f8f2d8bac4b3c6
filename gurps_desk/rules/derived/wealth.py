"""Starting wealth, and the cash that it is part of."""

from gurps_desk.core.working import Worked
from gurps_desk.model.character import Character
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation


def starting_wealth(sheet: Sheet) -> Worked:
    return sheet.work("wealth.starting", Situation({"wealth.tech_level": sheet.tech_level()}))


def cash_of(sheet: Sheet) -> Worked:
    """What the character has to spend."""
    if not sheet.build.follows_wealth:
        return Worked.of(sheet.build.cash, "cash")
    return starting_wealth(sheet).plus(sheet.build.cash, "spent" if sheet.build.cash < 0 else "received")


def with_wealth_settled(sheet: Sheet) -> Character:
    """The character with its cash fixed, so that Wealth, tech level and the rules no longer change it."""
    if not sheet.build.follows_wealth:
        return sheet.character
    return sheet.character.with_build(cash=cash_of(sheet).value, follows_wealth=False)
