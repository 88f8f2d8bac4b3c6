"""The rolls that end bandaging, First Aid and surgery."""

from gurps_desk.core.working import Worked
from gurps_desk.model.fight import Treatment
from gurps_desk.model.state import Wound
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Steps
from gurps_desk.play.base.success import Result
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.procedures.success_rolls import plain_roll
from gurps_desk.play.state import pools, wounds
from gurps_desk.play.state.conditions import is_dead
from gurps_desk.play.state.participants import is_fighting
from gurps_desk.play.state.roll_prompts import dice_prompt, total_of
from gurps_desk.play.state.roll_targets import RollBasis, named_basis, stat_basis
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation

_FIRST_AID_DEFAULT = -4
_SURGERY_FROM = {"Surgery": 0, "Physician": -5, "Veterinary": -5, "Physiology": -8, "First Aid": -12}
_BOTCH_INJURY = 2


def healing_basis(healer: Sheet) -> RollBasis:
    """The best of First Aid, Physician and Surgery, or First Aid by default."""
    iq = stat_basis(healer, "iq")
    untrained = RollBasis(iq.level.plus(_FIRST_AID_DEFAULT, "First Aid by default"), "skill", "iq")
    skills = filter(None, (named_basis(healer, name) for name in ("First Aid", "Physician", "Surgery")))
    return max((*skills, untrained), key=lambda basis: basis.level.value)


def surgery_basis(healer: Sheet) -> RollBasis | None:
    """Surgery, or its best skill default. It has no attribute default, so this may be None (B223)."""
    known = ((named_basis(healer, name), modifier) for name, modifier in _SURGERY_FROM.items())
    bases = (each._replace(level=each.level.plus(modifier, "Surgery by default")) for each, modifier in known if each)
    return max(bases, key=lambda basis: basis.level.value, default=None)


def healing_situation(healer: Sheet, campaign_tech_level: int) -> Situation:
    return Situation({"tech_level": healer.tech_level() if healer.build.profile.tech_level else campaign_tech_level})


def needs_a_bandage(patient: Sheet, wound: Wound) -> bool:
    return bool(wound.bleeding) or (_is_fresh(wound) and _bandage_hp(patient) > 0)


def job_name(patient: Sheet, treatment: Treatment) -> str:
    job = "Surgery on" if treatment.surgery else "Bandaging" if treatment.wound else "First Aid for"
    return f"{job} {patient.character.name}"


def treat(draft: Draft, healer_id: str, treatment: Treatment) -> Steps[None]:
    patient = draft.sheet(treatment.patient)
    name, wound = job_name(patient, treatment), wounds.find_wound(patient, treatment.wound)
    needless = (treatment.wound and not (wound and needs_a_bandage(patient, wound))) or (
        treatment.surgery and not patient.flag("surgery.needed")
    )
    if is_dead(patient) or needless:
        draft.say(healer_id, f"finds nothing more to do for {patient.character.name}")
        return
    if not is_fighting(draft.campaign, healer_id):
        yield from checks.play_checks(draft, "carrying_on", CheckContext(healer_id))
    if draft.sheet(healer_id).out:
        draft.say(healer_id, f"cannot finish: {name}")
    elif treatment.surgery:
        yield from _surgery(draft, healer_id, treatment.patient, name)
    elif wound and not wound.bleeding:
        # Anyone can bandage. Only stopping the bleeding takes a roll (B420, B424).
        yield from _bandage(draft, treatment)
    elif result := (yield from plain_roll(draft, "treat", name, healer_id, healing_basis)):
        if not wound:
            yield from _first_aid(draft, draft.sheet(healer_id), draft.sheet(treatment.patient), result)
        elif result.success:
            yield from _bandage(draft, treatment)


def _surgery(draft: Draft, healer_id: str, patient_id: str, name: str) -> Steps[None]:
    def basis(healer: Sheet) -> RollBasis:
        own = surgery_basis(healer) or RollBasis(Worked.of(0, "no Surgery"), "skill", "iq")
        return own._replace(level=own.level.plus_all(draft.sheet(patient_id).work("surgery.modifier")))

    if result := (yield from plain_roll(draft, "surgery", name, healer_id, basis)):
        yield from checks.play_checks(draft, "surgery", CheckContext(patient_id).given(result.facts))


def _bandage_hp(patient: Sheet) -> int:
    return patient.work("bandage.hp").whole if patient.flag("first_aid.heals") else 0


def _is_fresh(wound: Wound) -> bool:
    return not (wound.bandaged or wound.first_aid_given)


def _bandage(draft: Draft, treatment: Treatment) -> Steps[None]:
    who, patient = treatment.patient, draft.sheet(treatment.patient)
    draft.set_state(who, wounds=tuple(each.but(bandaged=True) for each in patient.state.wounds))
    wounds.stop_bleeding(draft, who, treatment.wound)
    if any(map(_is_fresh, patient.state.wounds)):
        yield from checks.spend(draft, who, "hp", -pools.healed_by(patient, _bandage_hp(patient)), "bandaged")


def _first_aid(draft: Draft, healer: Sheet, patient: Sheet, result: Result) -> Steps[None]:
    who, hurts = patient.character.id, patient.state.wounds
    draft.set_state(who, wounds=tuple(each.but(first_aid_given=True) for each in hurts))
    if not result.success:
        if result.critical:
            yield from checks.spend(draft, who, "hp", _BOTCH_INJURY, "botched First Aid")
        return
    wounds.stop_bleeding(draft, who)
    if reason := patient.refusal("first_aid.heals"):
        draft.say(who, f"regains no HP. {reason}")
        return
    only_bandaged = any(each.bandaged and not each.first_aid_given for each in hurts)
    had = patient.work("bandage.hp").whole if only_bandaged else 0
    dice = healer.dice("first_aid.dice", healing_situation(healer, draft.campaign.tech_level))
    hint = "The least is 1 HP." + (f" The {had} from bandaging is part of it." if had else "")
    if (times := patient.work("healing.multiplier")).value != 1:
        hint += f" It counts ×{times} for this patient."
    prompt = dice_prompt("healing", f"HP restored to {patient.character.name}", healer.character.id, dice, hint)
    if (total := dice.highest if result.critical else total_of((yield prompt))) is None:
        return
    if (more := pools.healed_by(patient, max(1, total) - had)) > 0:
        yield from checks.play_pool_checks(
            draft, who, pools.take(draft, who, "hp", -more, "First Aid", f"{total} on {dice}")
        )
    else:
        draft.say(who, "regains no more than the bandage gave", f"{total} on {dice}")
