"""The rolls that end bandaging and First Aid."""

from gurps_desk.model.fight import Treatment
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


def treat(draft: Draft, healer_id: str, treatment: Treatment) -> Steps[None]:
    healer, patient = draft.sheet(healer_id), draft.sheet(treatment.patient)
    wound = wounds.find_wound(patient, treatment.wound)
    if is_dead(patient) or (treatment.wound and not (wound and wound.bleeding)):
        draft.say(healer_id, f"finds nothing more to do for {patient.character.name}")
        return
    basis, name = healing_basis(healer), patient.character.name
    title = f"Bandaging {name}" if wound else f"First Aid for {name}"
    prompt = fixed_prompt(f"treat:{healer_id}", title, healer_id, roll_target(healer, basis))
    if (result := (yield from success_roll(draft, prompt, basis.skill))) is None:
        return
    if not wound:
        treated = tuple(each.but(first_aid_given=True) for each in patient.state.wounds)
        draft.set_state(treatment.patient, wounds=treated)
    if result.success:
        wounds.stop_bleeding(draft, treatment.patient, treatment.wound)
    if wound or not (result.success or result.critical):
        return
    if not result.success:
        yield from checks.spend(draft, treatment.patient, "hp", _BOTCH_INJURY, "botched First Aid")
        return
    dice = healer.dice("first_aid.dice", healing_situation(healer, draft.campaign.tech_level))
    total = (
        dice.highest if result.critical else total_of((yield dice_prompt("healing", "HP restored", healer_id, dice)))
    )
    if total is not None:
        yield from checks.spend(draft, treatment.patient, "hp", -max(1, total), "First Aid")
