"""The procedures of casting a spell and keeping it up."""

from gurps_desk.core.units import DAY
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import Countdown
from gurps_desk.model.magic import Casting, PastCasting
from gurps_desk.model.task import Cast
from gurps_desk.model.tree import find
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.log_visibility import Secrets
from gurps_desk.play.base.prompt import Choice, Prompt, Steps
from gurps_desk.play.base.success import Result
from gurps_desk.play.procedures.magic import magic_effects, spell_resistance
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.procedures.success_rolls import success_roll
from gurps_desk.play.state import spent_spells
from gurps_desk.play.state.attacks.map_areas import area_of_casting
from gurps_desk.play.state.long_actions import spend_turn
from gurps_desk.play.state.magic import powerstones, running_spells
from gurps_desk.play.state.magic.casting_figures import CastingFigures
from gurps_desk.play.state.roll_prompts import fixed_prompt
from gurps_desk.play.state.targets import casting_distance
from gurps_desk.play.state.turn_order import round_seconds
from gurps_desk.play.state.weapon_state import held_missile_spell
from gurps_desk.rules.evaluation.scope import Situation


def cast_in_one_turn(draft: Draft, task: Cast) -> Steps[None]:
    spend_turn(draft, task.character, "concentrate")
    yield from _cast(draft, task.character, task.casting)


def _cast(draft: Draft, who: str, casting: Casting) -> Steps[None]:
    if (spell := find(draft.sheet(who).build.spells, casting.spell)) is None:
        return

    def now() -> CastingFigures:
        caster = draft.sheet(who)
        return CastingFigures(draft.campaign, caster, find(caster.build.spells, casting.spell) or spell, casting)

    if reason := now().refusal:
        draft.say(who, f"cannot cast {spell.name}. {reason}")
        return
    title = _title(draft.campaign, spell.name, casting)
    result = yield from success_roll(draft, lambda: fixed_prompt(f"cast:{who}", title, who, now().target), spell)
    if result is None:
        return
    figures = now()
    skill = figures.target.whole
    _note_casting(draft, who, casting)
    situation = yield from pay(draft, figures, result)
    if result.success:
        subjects = yield from spell_resistance.subjects_affected(draft, figures, result, skill)
        if subjects or not casting.subjects or figures.is_area:
            yield from _take_effect(draft, figures, subjects)
    yield from checks.play_checks(draft, "spell_cast", CheckContext(who, situation))


def finish_casting(draft: Draft, who: str, casting: Casting) -> Steps[None]:
    """Roll a casting that took several turns. On a map, its distance and area are measured at the roll (B239)."""
    yards = casting_distance(draft.campaign, who, casting.subject)
    if area := area_of_casting(draft.campaign, who, casting):
        caught = [each for each in area.caught if each not in casting.spared]
        casting, yards = casting.but(subject=next(iter(caught), ""), others=tuple(caught[1:])), area.yards_away
    yield from _cast(draft, who, casting.but(distance=yards) if casting.measured and yards is not None else casting)


def pay(draft: Draft, figures: CastingFigures, result: Result) -> Steps[Situation]:
    """Spend what the roll costs, and play any backfire. Returns the situation for the checks that follow."""
    sheet, casting, situation = figures.sheet, figures.casting, figures.situation.given(result.facts)
    energy = max(0, sheet.work("spell.energy", situation, Worked.of(casting.energy, "energy")).whole)
    spent = yield from _spend(draft, sheet.character.id, casting, energy, figures.spell.name)
    if not result.success and sheet.flag("spell.backfires", situation):
        yield from checks.roll_on_table(draft, sheet.character.id, "spell_failure")
    return situation.given({"spell.spent": spent})


def maintain(draft: Draft, who: str, casting: Casting) -> Steps[None]:
    """Ask whether to maintain a spell that is running out. If it ends, its conditions end at the same instant."""
    sheet, now = draft.sheet(who), draft.campaign.clock
    spell = find(sheet.build.spells, casting.spell)
    title = _title(draft.campaign, spell.name if spell else "A spell", casting)
    figures = CastingFigures(draft.campaign, sheet, spell, casting) if spell else None
    barred = figures and figures.refusal
    if casting.upkeep is not None and not barred and spent_spells.still_holds(draft.campaign, casting, now):
        stone = powerstones.stones_of(sheet).get(casting.stone)
        source = f"from {stone.item.name}" if stone and stone.left else sheet.rules.name_of(casting.pool)
        keep = Choice("keep", f"Keep it up for {casting.upkeep} {source}", shortcut="U")
        choices = (Choice("end", "Let it end", shortcut="E"), keep)
        answer = yield Prompt("choice", f"upkeep:{who}", f"{title} is running out", who, choices=choices, likely="end")
        if answer.choice == "keep" and not answer.skipped:
            running_spells.extend(draft, casting, now, now + casting.lasts)
            _start_countdown(draft, who, casting, title)
            draft.say(who, f"keeps up {title}")
            spent = yield from _spend(draft, who, casting, casting.upkeep, f"keeping up {title}")
            situation = figures.situation if figures else Situation({"spell.pool": casting.pool})
            context = CheckContext(who, situation.given({"spell.spent": spent}))
            yield from checks.play_checks(draft, "spell_kept_up", context)
            return
    draft.say(who, f": {title} ends")
    running_spells.put_out_jet(draft, who, casting)


def _title(campaign: Campaign, name: str, casting: Casting) -> str:
    # A hidden name would have the whole line withheld from the players, the caster's roll with it.
    hidden = Secrets(campaign).hidden if casting.others else set()
    subjects = ", ".join(each.name for each in map(campaign.find, casting.subjects) if each and each.id not in hidden)
    return f"{name} on {subjects}" if subjects else name


def _spend(draft: Draft, who: str, casting: Casting, energy: int, reason: str) -> Steps[int]:
    """Pay energy from the powerstone first, then the pool. Returns the amount taken from the pool."""
    owed = powerstones.draw(draft, who, casting.stone, energy, reason)
    yield from checks.spend(draft, who, casting.pool, owed, reason)
    return owed


def _note_casting(draft: Draft, who: str, casting: Casting) -> None:
    if casting.subject:
        now = draft.campaign.clock
        today = (each for each in draft.sheet(who).state.castings if each.at // DAY == now // DAY)
        draft.set_state(who, castings=(*today, PastCasting(spell=casting.spell, subject=casting.subject, at=now)))


def _take_effect(draft: Draft, figures: CastingFigures, subjects: list[str]) -> Steps[None]:
    who, spell = figures.sheet.character.id, figures.spell
    casting = figures.casting.but(subject=next(iter(subjects), ""), others=tuple(subjects[1:]))
    title = _title(draft.campaign, spell.name, casting)
    if attack := figures.attack:
        held = {each.owner.id for each in figures.sheet.attacks if each.is_missile_spell and attack.is_missile_spell}
        others = {name: energy for name, energy in draft.sheet(who).state.charged.items() if name not in held}
        if attack.is_missile_spell and (earlier := held_missile_spell(draft.sheet(who))):
            draft.say(who, f"lets the held {earlier.name} go")
        running_spells.drop_jets(draft, who, spell.id)
        draft.set_state(who, charged={**others, spell.id: figures.power})
        dice = attack.damage_for(figures.power)
        text = f": {title} is ready" + (f", for {dice}" if dice else "")
        draft.say(who, text, "Use it from the attack card.", veiled=f": {title} is ready")
    elif figures.effects and subjects:
        draft.say(who, f": {title} takes effect")
    elif figures.effects and figures.casting.subjects:
        return
    else:
        unless = " unless it is resisted" if casting.resisted_by and draft.campaign.player_file else ""
        draft.say(who, f": {title} takes effect{unless}. What it does is left to the GM", spell.page)
    left = []
    for subject in subjects:
        for effect in figures.effects:
            times = figures.times(effect)
            left.append(
                (yield from magic_effects.apply_effect(draft, subject, effect, spell.name, times, casting.lasts))
            )
    outdone = subjects and figures.effects and all(each.do == "condition" for each in figures.effects) and not any(left)
    if casting.lasts and not outdone:
        # Casting took this turn, so a jet's one second is the caster's next.
        delay = round_seconds(draft.campaign) if attack and attack.is_jet_spell else 0
        _start_countdown(draft, who, casting.but(leaves=tuple(dict.fromkeys(filter(None, left)))), title, delay)


def _start_countdown(draft: Draft, who: str, casting: Casting, title: str, delay: int = 0) -> None:
    ends_at = draft.campaign.clock + delay + casting.lasts
    # `new_id` depends on the length of the log, and nothing is logged here, so a suffix keeps the id unique.
    name = f"{draft.new_id()}-spell"
    running = Countdown(id=name, label=title, character=who, ends_at=ends_at, casting=casting, cast=True)
    draft.campaign = draft.campaign.with_countdown(running)
