"""Turning what is typed at a prompt into its answer, following the roller's dice mode."""

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import normalize
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import Answer
from gurps_desk.play import engine
from gurps_desk.play.base import answers
from gurps_desk.play.base.prompt import Prompt


def roller_name(campaign: Campaign, prompt: Prompt) -> str:
    """Whose roll it is. Empty for a grid with several rollers."""
    rollers = {each.character for each in prompt.rows or (prompt,)}
    character = campaign.find(rollers.pop()) if len(rollers) == 1 else None
    return character.name if character else ""


def with_typed_dice(campaign: Campaign, prompt: Prompt, text: str, answer: Answer) -> Answer:
    """Add the typed dice to `answer`. Blank text leaves the roll to the program, or raises in real-dice-only mode."""
    if normalize(text) == "skip":
        return answer.but(skipped=True)
    if prompt.kind == "yards":
        return answers.parse_answer(prompt, text, answer) if text.strip() else answer
    if not prompt.needs_dice(answer.choice):
        if text.strip():
            raise DeskError("There is nothing to roll for that choice.")
        return answer
    if text.strip():
        answer = answers.parse_answer(prompt, text, answer)
        answers.complete_answer(prompt, answer)
    elif engine.dice_mode(campaign, prompt) == "own":
        raise DeskError(f"{roller_name(campaign, prompt)} rolls their own dice: type the result.")
    return answer
