import pytest

from gurps_desk.play.commands import maps
from gurps_desk.play.state.attacks.map_areas import hexes_being_cast_on
from tests.support.battle import Battle, S, at
from tests.support.game import bo, fighter
from tests.support.wizard import cast, wizard


@pytest.mark.parametrize(("given", "counted"), [(10, 3), (2, 2)])
def test_a_long_casting_takes_its_distance_at_the_roll_unless_the_gm_gave_another(given, counted):
    """B239."""
    game = cast(Battle(wizard(), bo()).on_map(Bo=(0, -10, S)), "Daze", "Bo", distance=given)
    game.do(maps.place, "Bo", at(0, -3), S).next_turn(2)
    assert game.target() == 14 - counted


def test_a_long_area_spell_catches_those_who_are_there_at_the_roll_but_not_the_spared():
    others = (bo(), fighter("Cy"), fighter("Di"))
    game = Battle(wizard(), *others).on_map(Bo=(0, -6, S), Cy=(0, -5, S), Di=(5, -6, S))
    cast(game, "Mass Sleep", "Bo", centre=at(0, -6), radius=2, seconds=2, distance=5)
    assert set(hexes_being_cast_on(game.campaign)) == {at(0, -6), *at(0, -6).neighbors}
    game.do(maps.place, "Bo", at(-5, -6), S).do(maps.place, "Di", at(0, -7), S).next_turn(4)
    assert (game.prompt.title, game.target()) == ("Mass Sleep on Di", 14 - 5)
