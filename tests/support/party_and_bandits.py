"""A small party and two bandits, with every score at 10, and helpers for playing with them."""

from gurps_desk.model.rows import Skill, Spell
from gurps_desk.play import engine
from gurps_desk.play.base import answers
from gurps_desk.play.commands import fight
from tests.support.small_campaigns import hero, table

WARD = Spell(
    id="ward",
    name="Ward",
    points=12,
    casting_cost="3",
    maintenance_cost="Half",
    casting_time="2 sec",
    duration="1 min",
    resisted_by="HT",
)
"""IQ/Hard at 12 points is IQ+1."""


def wayfarers(rule_ids="", edition="4e"):
    """Livia knows Stealth 12 and a spell, and Zoë First Aid 12. Each id is the name."""
    livia = hero("Livia", Stealth=8).with_build(spells=(WARD,))
    zoe = hero("Zoë").with_build(skills=(Skill(id="aid", name="First Aid", stat="iq", difficulty="easy", points=4),))
    return table(rule_ids, livia, zoe, hero("Bandit", role="npc"), edition=edition)


def ambushed(campaign):
    return fight.join(fight.join_party(campaign), "Bandit", copies=2)


def named(campaign, name):
    return next(each for each in campaign.characters if each.name == name)


def lost(campaign, name, pool="hp"):
    return named(campaign, name).state.spent.get(pool, 0)


def asked(campaign):
    state = engine.progress(campaign)
    return state.prompt if state else None


def rolling(text):
    return lambda campaign: engine.answer(campaign, answers.parse_answer(asked(campaign), text))


def shrugged_off(campaign):
    """Pass every roll that an injury calls for."""
    while asked(campaign):
        campaign = rolling("success")(campaign)
    return campaign
