"""Four fighters, and random legal steps for them to take."""

from contextlib import suppress

from gurps_desk.core.errors import DeskError
from gurps_desk.model.rows import Spell
from gurps_desk.model.task import Answer, MakeRolls, TakeDamage
from gurps_desk.play import engine
from gurps_desk.play.base import answers
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import cast_spell, combatants, declarations, fight, game_clock, healing, rulings, turns
from gurps_desk.play.procedures import requested_rolls
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.attacks.techniques import TECHNIQUES
from gurps_desk.play.views.attack_odds import AttackOdds
from tests.support.game import BOW, FISTS, MACE, RIFLE, SHIELD, SPEAR, SWORD, ann, armor, fighter, trait, weapon
from tests.support.pausable_work import finished

SPELL = Spell(
    name="Daze",
    points=4,
    casting_cost="3",
    maintenance_cost="2",
    casting_time="2 sec",
    duration="5 sec",
    resisted_by="HT",
)
SKILLS = {"Broadsword": 13, "Shield": 12, "Axe/Mace": 13, "Guns": 15, "Fast-Draw (Maul)": 15, "Fast-Draw (Mace)": 12}
CAST = (
    ann(SPEAR, BOW, FISTS, skills={"First Aid": 12, "Fast-Draw (Arrow)": 12}).with_build(spells=(SPELL,)),
    fighter("Bo", SWORD, SHIELD, MACE, armor(3, pd=2, flexible=True), skills=SKILLS, ht=2),
    fighter("Cy", RIFLE, weapon("maul", "Axe/Mace", "3d", "cr", strength="12‡", parry="0U"), skills=SKILLS, role="npc"),
    fighter("Golem", FISTS, trait("Homogenous"), role="npc", fp=-10, st=5),
)


def any_reply(prompt, rng):
    choice = rng.choice(prompt.choices).key if prompt.choices and rng.random() < 0.5 else ""
    options = tuple(option.key for option in prompt.options if rng.random() < 0.4)
    given = Answer(choice=choice, options=options, skipped=rng.random() < 0.03)
    return answers.roll_answer(prompt, rng, given)


def any_answer(campaign, prompt, rng):
    return engine.answer(campaign, any_reply(prompt, rng))


def any_turn(campaign, rng):
    who = campaign.fight.turn
    if not who or turns.has_acted(campaign, who):
        return turns.next_turn(campaign)
    sheet, card = sheet_in(campaign, who), declarations.default_declaration(campaign, who)
    variations = {
        "maneuver": rng.choice(list(sheet.rules.maneuvers)),
        "weapon": rng.choice(sheet.attacks).weapon.id,
        "technique": rng.choice(list(TECHNIQUES)),
        "location": rng.choice(["random", "Skull", "Vitals", "Hand"]),
        "distance": rng.choice([0, 1, 7]),
        "facing": rng.choice(["side", "behind"]),
        "shots": 3,
        "posture": "kneeling",
        "options": {rng.choice(list(sheet.rules.options)): 1},
    }
    card = card.but(**{field: value for field, value in variations.items() if rng.random() < 0.25})
    if rng.random() < 0.1:
        strike = Strike(campaign, who, card)
        forecast = finished(AttackOdds(strike, strike.foe or strike.attacker.stranger).at(strike.skill().whole))
        assert 0 <= forecast.past_defense <= forecast.hit <= 1
    return turns.take(campaign, who, card, overrule=rng.random() < 0.3)


def any_interruption(campaign, rng):
    who = rng.choice(campaign.characters).id
    sheet = sheet_in(campaign, who)
    damage = TakeDamage(task="damage", character=who, amount="2d+1", damage_type="cut", location="random")
    roll = MakeRolls(task="rolls", attempts=(rng.choice(list(requested_rolls.available_rolls(sheet).values())),))
    wound = rng.choice(["", *(wound.id for wound in sheet.state.wounds)])
    return rng.choice(
        [
            lambda: engine.queue(campaign, damage),
            lambda: engine.queue(campaign, roll),
            lambda: engine.cancel(campaign),
            lambda: game_clock.advance_to_next_event(campaign),
            lambda: healing.treat(campaign, "Ann", who, wound, wait=False),
            lambda: rulings.add_condition(campaign, who, "Blessed", seconds=4, modifier=1),
            lambda: turns.use_option(campaign, who, rng.choice(["hurry", "sprint"])),
            lambda: turns.interrupt(campaign, who),
            lambda: cast_spell.begin_casting(
                campaign, "Ann", cast_spell.usual_casting(campaign, "Ann", SPELL).but(subject=who)
            ),
            lambda: fight.join(campaign, "Cy", copies=2),
            lambda: fight.leave(campaign, who),
            lambda: combatants.move_to(campaign, who, rng.randrange(4)),
        ]
    )()


def any_step(campaign, rng):
    state = engine.progress(campaign)
    if state and rng.random() < 0.95:
        return any_answer(campaign, state.prompt, rng)
    with suppress(DeskError):
        return any_interruption(campaign, rng) if state or rng.random() < 0.2 else any_turn(campaign, rng)
    return campaign


def with_fight_ended(campaign):
    """End the fight, first skipping the rolls of any blow that has landed."""
    while any(engine.has_landed_a_blow(campaign, each) for each in campaign.agenda):
        campaign = engine.answer(campaign, Answer(skipped=True))
    return fight.end(campaign)
