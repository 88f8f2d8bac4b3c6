"""The actions that change a roll which has just been made: rolling again, setting its result, and modifying it."""

from dataclasses import dataclass

from gurps_desk.core.numbers import signed
from gurps_desk.model.action import Action
from gurps_desk.model.task import Answer
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Prompt, Steps, ask_all
from gurps_desk.play.base.success import result_of
from gurps_desk.play.state.roll_prompts import dice_prompt

_MOST_REROLLS = 10


@dataclass
class OpenRoll:
    """A roll that has been answered, and that its procedure has not yet seen."""

    prompt: Prompt
    answer: Answer

    @property
    def text(self) -> str:
        return result.text if (result := result_of(self.answer)) else str(self.answer.total)


def change_roll(
    draft: Draft, who: str, cause: str, action: Action, amount: int, roll: OpenRoll, *, hinders: bool
) -> Steps[None]:
    """Apply an action from a rule of `who` to a roll. `hinders` means it is a foe's. Damage has no result to set."""
    before, answer = roll.text, roll.answer
    if action.do == "reroll":
        yield from _reroll(
            draft, who, cause, roll, amount, "worst" if hinders and action.name == "best" else action.name
        )
        return
    if action.do == "set_result" and answer.target is not None:
        roll.answer = answer.but(verdict=action.name)
    elif action.do == "modify_roll" and answer.target is not None:
        roll.answer = answer.but(target=answer.target + amount, working=f"{answer.working}; {signed(amount)} {cause}")
    elif action.do == "modify_roll":
        roll.answer = answer.but(modifier=answer.modifier + amount)
        draft.say(who, f"uses {cause}: {signed(amount)} to the roll", veiled=f"uses {cause}")
    if roll.text != before:
        with draft.secretly(_tells_a_foes_margin(draft, who, roll)):
            draft.say(who, f"uses {cause}: {before} becomes {roll.text}", veiled=f"uses {cause}")


def _tells_a_foes_margin(draft: Draft, who: str, roll: OpenRoll) -> bool:
    """Whether a line about player character `who`, which players see in full, would reveal an NPC's margin."""
    return [draft.campaign.character(each).role for each in (who, roll.prompt.character)] == ["player", "npc"]


def _reroll(draft: Draft, who: str, cause: str, roll: OpenRoll, times: int, keep: str) -> Steps[None]:
    prompt, first = roll.prompt, roll.answer
    count = min(times, _MOST_REROLLS)
    titles = [f"Roll {n + 2}" if count > 1 else f"{prompt.title}, again" for n in range(count)]
    rows = [dice_prompt(f"reroll:{n}", title, prompt.character, prompt.dice) for n, title in enumerate(titles)]
    more = [each for each in (yield from ask_all("rerolls", f"{cause}: more rolls", rows)) if each.total is not None]
    if not more:
        return
    tries = [first, *(_in_place_of(first, each) for each in more)]
    totals = [str(roll.text if each.total is None else each.total) for each in tries]
    told = f"{totals[0]} is rolled again, for {totals[-1]}" if keep == "last" else f"the {keep} of {', '.join(totals)}"
    draft.say(who, f"uses {cause}: {told}", veiled=f"uses {cause}")
    roll.answer = tries[-1] if keep == "last" else (min if keep == "worst" else max)(tries, key=_rank)


def _in_place_of(first: Answer, again: Answer) -> Answer:
    """The first answer with the rerolled dice. A modifier typed with the reroll is added to the first roll's."""
    new = first.but(total=again.total, faces=again.faces, verdict=None, modifier=first.modifier + again.modifier)
    if first.target is None or not again.modifier:
        return new
    working = f"{first.working}; {signed(again.modifier)} GM's modifier"
    return new.but(target=first.target + again.modifier, working=working)


def _rank(answer: Answer) -> tuple[int, ...]:
    if result := result_of(answer):
        return result.success, result.critical == result.success, result.margin
    return (answer.total or 0,)
