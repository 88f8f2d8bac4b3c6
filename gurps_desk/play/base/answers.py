"""Answers to prompts, from typed text or from the program's own dice."""

import math
import random
import re

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import normalize
from gurps_desk.core.units import parse_length
from gurps_desk.core.working import Secret
from gurps_desk.model.task import Answer, Verdict
from gurps_desk.play.base.prompt import Prompt

_VERDICTS: dict[Verdict, str] = {
    "critical_success": r"cs|crit(ical)?( success| hit)?",
    "critical_failure": r"cf|fumble|crit(ical)? (fail(ure)?|miss)",
    "success": r"s|y|yes|ok|success|made( it)?|hit|pass(ed)?",
    "failure": r"f|n|no|fail(ed|ure)?( it)?|miss(ed)?( it)?",
}
_MARGIN = re.compile(r"(.*?) ?(?:by ?)?(\d{1,3})")
_TOTAL = re.compile(r"-?\d{1,9}")
_NOT_THERE = re.compile(r"-|x|n|no|none|out")
_FACES = re.compile(r"\d{1,4}(?:(?: ?[+,] ?| )\d{1,4})+")


def parse_answer(prompt: Prompt, text: str, answer: Answer | None = None) -> Answer:
    """Parse a total, the faces (`3 4 5`), a margin (`made it by 3`, `+3`, `-2`) or a verdict (`success`).

    `answer` carries the choice, options and modifier that go with it.
    """
    answer = answer or Answer()
    clean = re.sub(r"^([+-]) ", r"\1", normalize(text).rstrip(".!"))
    if prompt.kind == "yards":
        return answer.but(skipped=True) if _NOT_THERE.fullmatch(clean) else answer.but(total=_yards(text))
    if _FACES.fullmatch(clean):
        faces = [int(face) for face in re.findall(r"\d+", clean)]
        if len(faces) != prompt.dice.count or not all(1 <= face <= prompt.dice.sides for face in faces):
            raise DeskError(f"That is not {prompt.dice.count} dice, each from 1 to {prompt.dice.sides}.")
        return answer.but(total=prompt.dice.total(sum(faces)))
    target = prompt.target(answer.choice, answer.options, answer.modifier) if prompt.kind == "success" else None
    if target is None:
        if not _TOTAL.fullmatch(clean):
            raise DeskError(f"Type the total of {prompt.dice}, from {prompt.dice.lowest} to {prompt.dice.highest}.")
        return answer.but(total=int(clean))
    if verdict := _verdict(clean):
        return answer.but(verdict=verdict)
    return answer.but(total=_total(clean, target.whole))


def roll_answer(prompt: Prompt, source: random.Random, answer: Answer | None = None) -> Answer:
    """Roll whatever dice the prompt, or each unanswered row of a grid, still needs."""
    answer = answer or Answer()
    if prompt.kind == "grid":
        rows = answer.rows or (Answer(),) * len(prompt.rows)
        return answer.but(
            rows=tuple(roll_answer(row, source, given) for row, given in zip(prompt.rows, rows, strict=True))
        )
    if _has_result(answer) or not prompt.needs_dice(answer.choice):
        return answer
    faces = prompt.dice.faces(source)
    return answer.but(total=prompt.dice.total(sum(faces)), faces=faces)


def complete_answer(prompt: Prompt, answer: Answer) -> Answer:
    """Check an answer against its prompt, and record in it what it was rolled against."""
    answer = answer.but(key=prompt.key, choice=answer.choice or prompt.likely)
    if prompt.kind == "grid":
        rows = (Answer(skipped=True),) * len(prompt.rows) if answer.skipped else answer.rows
        if len(rows) != len(prompt.rows):
            raise DeskError("Every row needs an answer.")
        return answer.but(rows=tuple(map(complete_answer, prompt.rows, rows)))
    if not fits(prompt, answer):
        raise DeskError("That is not one of the choices.")
    if answer.hex and answer.hex not in prompt.hexes:
        raise DeskError("That is not one of the hexes on offer.")
    if prompt.kind == "yards" and not answer.skipped:
        return answer.but(total=prompt.usual if answer.total is None else max(0, answer.total))
    if answer.skipped or not prompt.needs_dice(answer.choice):
        return answer.but(total=None, verdict=None)
    dice = prompt.dice
    if answer.total is None and not (answer.verdict and prompt.kind == "success"):
        raise DeskError(f"Type what was rolled on {dice}.")
    if answer.total is not None and not dice.lowest <= answer.total <= max(dice.highest, 1):
        raise DeskError(f"{dice} gives {dice.lowest} to {dice.highest}, so it cannot be {answer.total}.")
    if (target := prompt.target(answer.choice, answer.options, answer.modifier)) is None:
        return answer
    working = target.inline()
    return answer.but(target=target.whole, working=str(working), open_working=not isinstance(working, Secret))


def fits(prompt: Prompt, answer: Answer) -> bool:
    """Whether the answer belongs to this prompt. An edit since it was given can change the prompt."""
    offered = [choice.key for choice in prompt.choices] if prompt.choices else [""]
    on_offer = not answer.options or {each.key for each in prompt.options}.issuperset(answer.options)
    return answer.key == prompt.key and answer.choice in offered and on_offer


def _yards(text: str) -> int:
    """Parse a distance. A fraction of a yard rounds up, since 0 means the exact centre."""
    if not re.match(r"\s*[\d.,]", text):
        raise DeskError("Type the distance in yards, or “no” for someone who is not caught.")
    return math.ceil(parse_length(text, "yd"))


def _has_result(answer: Answer) -> bool:
    return answer.total is not None or answer.verdict is not None or answer.skipped


def _verdict(words: str) -> Verdict | None:
    return next((verdict for verdict, pattern in _VERDICTS.items() if re.fullmatch(pattern, words)), None)


def _total(clean: str, target: int) -> int:
    found = _MARGIN.fullmatch(clean)
    if clean.isdecimal() and len(clean) < 10:
        return int(clean)
    way = found and {"+": "success", "by": "success", "": "success", "-": "failure"}.get(found[1], _verdict(found[1]))
    if not found or way not in ("success", "failure"):
        raise DeskError("Type the dice total, “made it by 3”, “missed by 2”, “success” or “failure”.")
    total = target - int(found[2]) if way == "success" else target + max(1, int(found[2]))
    if not 3 <= total <= 18:
        raise DeskError(f"Against {target}, that would be a roll of {total}, which 3d cannot give.")
    return total
