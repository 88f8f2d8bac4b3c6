"""Weapons and helpers for fights that test the house rules."""

from gurps_desk.play.commands import healing
from tests.support.game import weapon

DEFENDER = {"Broadsword": 12, "Shield": 12}
KNIFE = weapon("knife", "Broadsword", reach="C", length=1)
GREATSWORD = weapon("greatsword", "Broadsword", reach="1,2", length=5, strength="10†")


def at(game, **pools):
    for pool, left in pools.items():
        game.do(healing.set_pool, "Bo", pool, left).shrug_off()
    return game


def target_of(game, kind, name=""):
    return game.call_for("Bo", kind, name).shrug_off()[0][1]
