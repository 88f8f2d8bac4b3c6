"""The rolls that end bandaging and First Aid."""

from gurps_desk.model.fight import Treatment
from gurps_desk.model.state import Wound
from gurps_desk.play import checks, wounds
from gurps_desk.play.conditions import is_dead
from gurps_desk.play.draft import Draft
from gurps_desk.play.prompt import Steps
from gurps_desk.play.rolls import (
    Basis,
    dice_prompt,
    fixed_prompt,
    named_basis,
    roll_target,
    stat_basis,
    success_roll,
    total_of,
)
from gurps_desk.play.success import Result
from gurps_desk.rules.scope import Situation
from gurps_desk.rules.sheet import Sheet

_FIRST_AID_DEFAULT = -4
_BOTCH_INJURY = 2


def healing_basis(healer: Sheet) -> Basis:
    """The best of First Aid, Physician and Surgery, or First Aid by default."""
    iq = stat_basis(healer, "iq")
    untrained = Basis(iq.level.plus(_FIRST_AID_DEFAULT, "First Aid by default"), "skill", "iq")
    skills = filter(None, (named_basis(healer, name) for name in ("First Aid", "Physician", "Surgery")))
    return max((*skills, untrained), key=lambda basis: basis.level.value)


def healing_situation(healer: Sheet, campaign_tech_level: int) -> Situation:
    return Situation({"tech_level": healer.tech_level() if healer.build.profile.tech_level else campaign_tech_level})


def needs_a_bandage(patient: Sheet, wound: Wound) -> bool:
    return bool(wound.bleeding) or (_is_fresh(wound) and patient.work("bandage.hp").whole > 0)


def job_name(patient: Sheet, treatment: Treatment) -> str:
    return f"{'Bandaging' if treatment.wound else 'First Aid for'} {patient.character.name}"


def treat(draft: Draft, healer_id: str, treatment: Treatment) -> Steps[None]:
    healer, patient = draft.sheet(healer_id), draft.sheet(treatment.patient)
    wound = wounds.find_wound(patient, treatment.wound)
    if is_dead(patient) or (treatment.wound and not (wound and needs_a_bandage(patient, wound))):
        draft.say(healer_id, f"finds nothing more to do for {patient.character.name}")
        return
    basis = healing_basis(healer)
    prompt = fixed_prompt(f"treat:{healer_id}", job_name(patient, treatment), healer_id, roll_target(healer, basis))
    if (result := (yield from success_roll(draft, prompt, basis.skill))) is None:
        return
    if not wound:
        yield from _first_aid(draft, healer, patient, result)
    elif result.success:
        yield from _bandage(draft, patient, wound)


def _is_fresh(wound: Wound) -> bool:
    return not (wound.bandaged or wound.first_aid_given)


def _bandage(draft: Draft, patient: Sheet, wound: Wound) -> Steps[None]:
    who = patient.character.id
    draft.set_state(who, wounds=tuple(each.but(bandaged=True) for each in patient.state.wounds))
    wounds.stop_bleeding(draft, who, wound.id)
    if any(map(_is_fresh, patient.state.wounds)):
        yield from checks.spend(draft, who, "hp", -patient.work("bandage.hp").whole, "bandaged")


def _first_aid(draft: Draft, healer: Sheet, patient: Sheet, result: Result) -> Steps[None]:
    who, hurts = patient.character.id, patient.state.wounds
    draft.set_state(who, wounds=tuple(each.but(first_aid_given=True) for each in hurts))
    if not result.success:
        if result.critical:
            yield from checks.spend(draft, who, "hp", _BOTCH_INJURY, "botched First Aid")
        return
    wounds.stop_bleeding(draft, who)
    only_bandaged = any(each.bandaged and not each.first_aid_given for each in hurts)
    had = patient.work("bandage.hp").whole if only_bandaged else 0
    dice = healer.dice("first_aid.dice", healing_situation(healer, draft.campaign.tech_level))
    hint = "The least is 1 HP." + (f" The {had} from bandaging is part of it." if had else "")
    prompt = dice_prompt("healing", f"HP restored to {patient.character.name}", healer.character.id, dice, hint)
    if (total := dice.highest if result.critical else total_of((yield prompt))) is None:
        return
    if (more := max(1, total) - had) > 0:
        yield from checks.spend(draft, who, "hp", -more, "First Aid")
    else:
        draft.say(who, "regains no more than the bandage gave", f"{total} on {dice}")
