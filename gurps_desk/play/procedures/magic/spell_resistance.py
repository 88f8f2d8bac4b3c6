"""The subjects' rolls to resist a spell."""

from dataclasses import replace
from functools import partial

from gurps_desk.core.working import Worked
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Prompt, Steps, ask_all
from gurps_desk.play.base.success import Result, contest_margin
from gurps_desk.play.procedures.success_rolls import log_roll
from gurps_desk.play.state.attacks.payload_exposure import is_secretly_immune
from gurps_desk.play.state.magic.casting_figures import CastingFigures
from gurps_desk.play.state.roll_prompts import named_prompt
from gurps_desk.play.state.roll_targets import RollBasis, roll_target
from gurps_desk.rules.evaluation.scope import Situation

_RULE_OF_16 = 16


def resistance_prompt(draft: Draft, who: str, stat: str, what: str, situation: Situation) -> Prompt:
    victim = draft.sheet(who)

    def target(basis: RollBasis) -> Worked:
        worked = roll_target(victim, basis)
        for slot in ("spell.resistance", "resist.bonus"):
            if (bonus := victim.work(slot, situation)).value:
                worked = worked.plus_all(bonus)
        return worked.floored()

    return named_prompt(victim, f"resist:{who}", f"Resisting {what}", stat, target)


def subjects_affected(draft: Draft, figures: CastingFigures, result: Result, skill: int) -> Steps[list[str]]:
    """The subjects on whom a successful casting takes hold. Several resist in one grid."""
    casting, name = figures.casting, figures.spell.name
    subjects = [each for each in casting.subjects if draft.campaign.find(each)]
    if not casting.resisted_by:
        return subjects
    situation = figures.subjects_situation
    for who in [each for each in subjects if draft.sheet(each).flag("immune", situation)]:
        with draft.secretly(is_secretly_immune(draft.sheet(who), situation)):
            draft.say(who, f"is immune to {name}", veiled=f"resists {name}")
        subjects.remove(who)
    if result.critical:
        return subjects

    def prompt(who: str) -> Prompt:
        asked = resistance_prompt(draft, who, casting.resisted_by, name, situation)
        return replace(asked, margin_needed=partial(_casters_margin, result, skill))

    builders = [partial(prompt, who) for who in subjects]
    answers = yield from ask_all("resist", f"Resisting {name}", [replace(each(), refresh=each) for each in builders])
    return [
        who
        for who, answer in zip(subjects, answers, strict=True)
        if _succumbs(draft, who, name, log_roll(draft, who, f"Resisting {name}", answer), answer.target, result, skill)
    ]


def _succumbs(
    draft: Draft, who: str, name: str, resisted: Result | None, resistance: int | None, cast: Result, skill: int
) -> bool:
    if resisted is None:
        return True
    wins = contest_margin(cast._replace(margin=_casters_margin(cast, skill, resistance or 0)), resisted) > 0
    draft.say(who, f"{'succumbs to' if wins else 'resists'} {name}")
    return wins


def _casters_margin(cast: Result, skill: int, resistance: int) -> int:
    """The caster's margin. Against the living, skill is capped at 16 or the resistance, whichever is higher (B349)."""
    return max(0, cast.margin - max(0, skill - max(_RULE_OF_16, resistance)))
