"""The wound list: severity, bleeding countdowns and healing."""

from gurps_desk.core.text import normalize
from gurps_desk.core.units import duration_text
from gurps_desk.model.state import Bleeding, Wound
from gurps_desk.play.base.draft import Draft
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.scope import Situation

_NOT_BLEEDING = Bleeding(next_at=0)


def wound_text(sheet: Sheet, wound: Wound) -> str:
    """`Serious 7-point cutting wound (left arm)`."""
    kind = sheet.rules.choices("damage_types").get(wound.damage_type, "")
    words = (
        wound.severity,
        f"{wound.injury}-point",
        kind,
        "wound",
        f"({wound.location.lower()})" if wound.location else "",
    )
    return " ".join(filter(None, words))


def wound_situation(wound: Wound) -> Situation:
    bleeding = wound.bleeding or _NOT_BLEEDING
    return Situation(
        {
            "wound.injury": wound.injury,
            "wound.type": wound.damage_type,
            "damage.type": wound.damage_type,
            "attack.tags": ", ".join(wound.tags),
            "hit.qualities": ", ".join(wound.qualities),
            "wound.grade": wound.severity,
            "wound.rolls_made": bleeding.rolls_made,
            "wound.successes_running": bleeding.successes_running,
        }
    )


def bleeding_notes(sheet: Sheet) -> list[str]:
    """`["Bleeding"]` if any wound is bleeding and will not stop by itself."""
    return ["Bleeding"] if any(each.next_roll is not None for each in sheet.state.wounds) else []


def find_wound(sheet: Sheet, wound_id: str) -> Wound | None:
    return next((wound for wound in sheet.state.wounds if wound.id == wound_id), None)


def put_wound(draft: Draft, character_id: str, new: Wound) -> None:
    wounds = draft.campaign.character(character_id).state.wounds
    known = any(wound.id == new.id for wound in wounds)
    draft.set_state(
        character_id, wounds=tuple(new if w.id == new.id else w for w in wounds) if known else (*wounds, new)
    )


def open_wound(draft: Draft, character_id: str, wound: Wound) -> None:
    """Add a wound, rate its severity unless the GM has, and start it bleeding if the rules say so."""
    sheet = draft.sheet(character_id)
    wound = wound.but(severity=wound.severity or str(sheet.value("wound.severity", wound_situation(wound))))
    situation = wound_situation(wound)
    already = any(each.bleeding for each in sheet.state.wounds if each.id != wound.id)
    bleeds = sheet.flag("bleeding.starts", situation) and (sheet.flag("bleeding.per_wound") or not already)
    if not bleeds:
        put_wound(draft, character_id, wound.but(bleeding=None))
        return
    due = max(draft.campaign.clock + 1, wound.at + sheet.work("bleeding.first", situation).whole)
    bleeding = Bleeding(next_at=due, needs_rolls=sheet.flag("bleeding.needs_rolls", situation))
    put_wound(draft, character_id, wound.but(bleeding=bleeding))
    outlook = "first HT roll in" if bleeding.needs_rolls else "it will stop in"
    draft.say(
        character_id,
        f"bleeds from the {wound_text(sheet, wound)}: {outlook} {duration_text(due - draft.campaign.clock)}",
    )


def maim(draft: Draft, character_id: str, location: str) -> None:
    """Make the latest wound to that location one that cripples for good."""
    there = [each for each in draft.state(character_id).wounds if normalize(each.location) == normalize(location)]
    if location and there:
        put_wound(draft, character_id, there[-1].but(crippling=True, permanent=True))
        draft.say(character_id, f": the {there[-1].location.lower()} is crippled for good")


def bleeds_with_another(sheet: Sheet, wound: Wound) -> bool:
    """Whether an earlier wound carries this one's bleeding countdown, under rules with one roll for all wounds."""
    if wound.bleeding or sheet.flag("bleeding.per_wound") or not sheet.flag("bleeding.starts", wound_situation(wound)):
        return False
    return any(each.bleeding and each.at <= wound.at for each in sheet.state.wounds)


def stop_bleeding(draft: Draft, character_id: str, wound_id: str = "") -> None:
    """Stop one wound's bleeding or, with no id, all of it."""
    sheet = draft.sheet(character_id)
    for wound in sheet.state.wounds:
        if wound.bleeding and wound_id in ("", wound.id):
            put_wound(draft, character_id, wound.but(bleeding=None))
            draft.say(character_id, f"stops bleeding from the {wound_text(sheet, wound)}")
    heal(draft, character_id)


def heal(draft: Draft, character_id: str) -> None:
    """Close wounds, oldest first, until they account for no more than the HP still missing."""
    sheet = draft.sheet(character_id)
    state = sheet.state
    surplus = sum(wound.injury - wound.healed for wound in state.wounds) - state.spent.get("hp", 0)
    closed = {}
    last = [sheet.flag("wound.heals_last", wound_situation(wound)) for wound in state.wounds]
    for n, wound in sorted(enumerate(state.wounds), key=lambda numbered: last[numbered[0]]):
        closed[n] = max(0, min(surplus, wound.injury - wound.healed))
        surplus -= closed[n]
    wounds = (wound.but(healed=wound.healed + closed[n]) for n, wound in enumerate(state.wounds))
    draft.set_state(character_id, wounds=tuple(each for each in wounds if each.is_open or each.permanent))
