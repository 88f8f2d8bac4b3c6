"""What a casting would do, in words, before it is made."""

from collections.abc import Iterator

from gurps_desk.core.text import counted
from gurps_desk.core.units import duration_text
from gurps_desk.model.magic import MagicEffect
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.state import participants
from gurps_desk.play.state.magic import powerstones
from gurps_desk.play.state.magic.casting_figures import CastingFigures
from gurps_desk.play.state.magic.spell_effects import amount_of, effect_words
from gurps_desk.play.state.pools import healed_by
from gurps_desk.play.state.turn_order import rounds_for
from gurps_desk.rules.derived.sheet import Sheet


def forecast(figures: CastingFigures) -> list[str]:
    if figures.refusal:
        return [f"{figures.refusal}."]
    sheet, casting = figures.sheet, figures.casting
    ritual, warning = (str(sheet.value(slot, figures.situation)) for slot in ("spell.ritual", "spell.warning"))
    lines = [
        f"{_timing_text(figures)}. Success leaves {_energy_left_text(figures)}.",
        f"Roll against {figures.target.whole}: {figures.target.inline()}."
        + (f" Ritual: {ritual.lower()}." * bool(ritual)),
        *_effects(figures),
    ]
    if figures.most_levels and figures.level > figures.most_levels:
        lines.append(f"Level {figures.most_levels} is the most for this caster.")
    if casting.resisted_by and not casting.subjects:
        lines.append("Nobody is asked to resist unless it is cast on someone.")
    return [*lines, f"{warning}."] if warning else lines


def effect_line(subject: Sheet, effect: MagicEffect, times: int = 1) -> str:
    name, dice = subject.character.name, amount_of(effect, times)
    if effect.do == "restore" and not subject.state.spent.get(effect.name):
        return f"{name} has no {subject.rules.name_of(effect.name)} to regain."
    if effect.do == "restore" and not dice.count:
        points = healed_by(subject, dice.lowest) if effect.name == "hp" else dice.lowest
        lost = subject.state.spent.get(effect.name, 0)
        return f"{name} regains {min(points, lost)} {subject.rules.name_of(effect.name)}."
    return f"{name}{'' if effect.do in ('restore', 'damage') else ':'} {effect_words(subject.rules, effect, times)}."


def _timing_text(figures: CastingFigures) -> str:
    if not participants.fight_is_on(figures.campaign):
        return f"The clock runs {duration_text(figures.casting.seconds)} to the roll"
    rounds = rounds_for(figures.campaign, figures.casting.seconds)
    if rounds > 1 and not participants.is_fighting(figures.campaign, figures.sheet.character.id):
        return f"The roll is made once the fight has gone on for {duration_text(figures.casting.seconds)}"
    return f"Casting takes {counted(rounds, 'turn')}" if rounds > 1 else "The roll is made this turn"


def _energy_left_text(figures: CastingFigures) -> str:
    sheet, casting = figures.sheet, figures.casting
    drawn = powerstones.energy_payable(sheet, casting.stone, casting.energy)
    left = sheet.current(casting.pool) - casting.energy + drawn
    words = f"{left} of {sheet.stat(casting.pool)} {sheet.rules.name_of(casting.pool)}"
    stone = powerstones.stones_of(sheet).get(casting.stone)
    return f"{words}, and {stone.left - drawn} in {stone.item.name}" if stone else words


def _effects(figures: CastingFigures) -> Iterator[str]:
    subjects, whom = figures.casting.subjects, "Each subject" if figures.is_area else "The subject"
    if figures.attack and (dice := figures.attack.damage_for(figures.power)):
        yield f"It does {dice}." + (f" High skill saves {figures.discount} energy." if figures.discount else "")
    elif not figures.effects:
        yield "What it does is left to the GM."
    for effect in figures.effects:
        if len(subjects) == 1:
            yield effect_line(sheet_in(figures.campaign, subjects[0]), effect, figures.times(effect))
        else:
            yield f"{whom}: {effect_words(figures.sheet.rules, effect, figures.times(effect))}."
