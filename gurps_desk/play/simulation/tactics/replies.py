"""Answers to the prompts of a simulated fight, both the combatants' choices and the GM's rulings."""

import random
from functools import partial

from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import AFTER_ROLL
from gurps_desk.model.task import Answer
from gurps_desk.play.base import answers
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.base.prompt import Prompt
from gurps_desk.play.base.success import judge
from gurps_desk.play.procedures.magic import blocking_spells
from gurps_desk.play.simulation.scenario import shared_name
from gurps_desk.play.simulation.tactics.styles import STYLES
from gurps_desk.play.simulation.tactics.turn import share_left
from gurps_desk.play.state.battle_map.map_figures import map_of
from gurps_desk.play.state.targets import yards_between

_DEFENSES = ("defend", "declare")
_NO_CHOICE = Answer()
_SPARE_FATIGUE = 0.5
"""FP are spent on blocking spells and upkeep only while more than this share is left."""


class Replies:
    """Answers one fight's prompts, and notes what it had to assume.

    Each combatant has its own dice for each kind of roll, so that two versions of a fight stay in step for longer.
    """

    def __init__(self, seed: str, fighters: list[str]) -> None:
        self._seed, self._numbers = seed, {who: number for number, who in enumerate(fighters)}
        self._dice: dict[tuple[str, str], random.Random] = {}
        self._last_roll: tuple[Prompt, Answer] | None = None
        self.assumed: set[str] = set()
        self.used: set[tuple[str, str]] = set()
        """Pairs of a combatant's id and the id of a spell that it has cast or a row that it has attacked with."""

    def __call__(self, campaign: Campaign, prompt: Prompt) -> Answer:
        if prompt.kind == "grid":
            return Answer(rows=tuple(self(campaign, row) for row in prompt.rows))
        kind = prompt.key.partition(":")[0]
        answer = self._choice(campaign, prompt, kind)
        if not prompt.needs_dice(answer.choice):
            return answer
        if (key := (prompt.character, kind)) not in self._dice:
            self._dice[key] = random.Random(f"{self._seed}/{self._numbers.get(prompt.character)}/{kind}")
        answer = answers.roll_answer(prompt, self._dice[key], answer)
        self._last_roll = prompt, answer
        return answer

    def _choice(self, campaign: Campaign, prompt: Prompt, kind: str) -> Answer:
        if prompt.kind == "yards":
            return self._yards(campaign, prompt, kind)
        if not prompt.choices or kind == "opponent":
            return _NO_CHOICE
        if kind in _DEFENSES:
            return self._defense(campaign, prompt)
        if kind == AFTER_ROLL:
            return self._after_roll(campaign, prompt)
        if kind == "dive":
            # Not recorded as an assumption: diving is a tactic, and each direction would add a line.
            return Answer(choice=prompt.likely)
        if kind == "upkeep":
            can_spare = share_left(sheet_in(campaign, prompt.character), "fp") > _SPARE_FATIGUE
            return Answer(choice="keep" if can_spare else "")
        if prompt.kind == "success":
            allowed = [Answer(choice=each.key) for each in prompt.choices if not each.refusal] or [Answer()]
            return max(allowed, key=partial(_level, prompt))
        label = next((each.label for each in prompt.choices if each.key == prompt.likely), prompt.choices[0].label)
        self.assumed.add(f"{_without_numbers(campaign, prompt.title)} {label}.")
        return Answer(choice=prompt.likely or prompt.choices[0].key)

    def _defense(self, campaign: Campaign, prompt: Prompt) -> Answer:
        """The likely defense, with a retreat or other free option that helps, or else a better blocking spell."""
        sheet = sheet_in(campaign, prompt.character)
        style, answer = STYLES[sheet.character.tactics], _NO_CHOICE.but(choice=prompt.likely)
        level = partial(_level, prompt)
        if style.plain:
            return answer
        for option in prompt.options if style.retreats else ():
            cornered = option.key in prompt.moving_options and not prompt.hexes
            if not (cornered or sheet.rules.options[option.key].then):
                answer = max(answer, answer.but(options=(*answer.options, option.key)), key=level)
        if sheet.build.spells and share_left(sheet, "fp") > _SPARE_FATIGUE:
            offered = (Answer(choice=each.key) for each in prompt.choices if not each.refusal)
            answer = max((answer, *filter(blocking_spells.is_chosen, offered)), key=level)
            if blocking_spells.is_chosen(answer):
                self.used.add((prompt.character, answer.choice.partition(":")[2]))
        return answer

    def _after_roll(self, campaign: Campaign, prompt: Prompt) -> Answer:
        """Take a free reroll only for the combatant's own failed roll, and never for an attack."""
        sheet = sheet_in(campaign, prompt.character)
        if self._last_roll is None or STYLES[sheet.character.tactics].plain:
            return Answer()
        roll, given = self._last_roll
        target = roll.target(given.choice, given.options) if roll.kind == "success" else None
        if not target or roll.character != prompt.character or roll.key.startswith("attack:"):
            return Answer()
        for choice in () if given.total is None or judge(target.whole, given.total).success else prompt.choices:
            actions = {each.do for each in option.then} if (option := sheet.rules.options.get(choice.key)) else set()
            if "reroll" in actions and "spend" not in actions:
                return Answer(choice=choice.key)
        return Answer()

    def _yards(self, campaign: Campaign, prompt: Prompt, kind: str) -> Answer:
        """Answer a prompt for a distance. A map fills in the usual distances, so with one the default is accepted."""
        if map_of(campaign):
            return Answer()
        if kind != "near":
            self.assumed.add("Without a map, a cone, an area or an explosion catches only its target.")
            return Answer()
        self.assumed.add("Without a map, what affects those nearby reaches foes at their distance, and no friends.")
        source = prompt.key.removeprefix(f"near:{prompt.character}:")
        yards = yards_between(campaign, source, prompt.character)
        return Answer(skipped=True) if yards is None else Answer(total=round(yards))


def _level(prompt: Prompt, answer: Answer) -> float:
    return float(target.value) if (target := prompt.targets(answer.choice, answer.options)) else 0


def _without_numbers(campaign: Campaign, title: str) -> str:
    """`Orc` for `Orc 3`, so that one question about identical foes is reported once."""
    for each in sorted(campaign.characters, key=lambda each: -len(each.name)):
        title = title.replace(each.name, shared_name(each)) if each.copy_of else title
    return title
