import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gurps_desk.core.hexes import Hex, angle_off, area, distance, facing_toward, in_cone, line, oval, straight_distance

ORIGIN = Hex(0, 0)
HEXES = st.builds(Hex, st.integers(-40, 40), st.integers(-40, 40))


def test_the_hexes_round_someone_who_faces_northeast():
    angles = {each: angle_off(ORIGIN, 1, each) for each in ORIGIN.neighbors}
    assert angles == {(0, -1): -60, (1, -1): 0, (1, 0): 60, (0, 1): 120, (-1, 1): -180, (-1, 0): -120}


def test_distance_is_counted_in_hexes():
    assert distance(ORIGIN, Hex(3, -5)) == 5
    assert straight_distance(ORIGIN, Hex(3, -5)) == pytest.approx(4.36, abs=0.005)


def test_the_boundaries_of_arcs_are_exact():
    assert [angle_off(ORIGIN, 0, Hex(*each)) for each in ((2, -2), (2, -1), (2, 0), (1, 1))] == [60, 90, 120, 150]


def test_the_nearest_facing_is_clockwise_on_a_tie():
    assert [facing_toward(ORIGIN, Hex(*each)) for each in ((1, -2), (2, -1), (-1, -1), (1, -5))] == [1, 2, 0, 0]


def test_a_line_along_an_edge_gives_both_hexes():
    assert list(map(set, line(ORIGIN, Hex(4, -2)))) == [{(1, 0), (1, -1)}, {(2, -1)}, {(3, -1), (3, -2)}, {(4, -2)}]
    assert line(ORIGIN, Hex(0, 1), 3) == [((0, 1),), ((0, 2),), ((0, 3),)]


def test_areas():
    assert [len(set(area(Hex(3, 4), radius))) for radius in (1, 2, 3, 4)] == [1, 7, 19, 37]


def test_a_cone_of_range_6_and_width_3():
    inside = {each for each in area(ORIGIN, 9) if in_cone(ORIGIN, Hex(0, -6), 6, 3, each)}
    assert inside == {(q, r) for q, rs in ((0, range(-6, 0)), (1, range(-6, -3)), (-1, range(-5, -2))) for r in rs}


def test_a_door_of_a_map_file_is_found_in_its_hex():
    assert Hex.containing((1280 / 256 * 5 / 3, 512 / 256 * 5 / 3)) == (10, -2)


def test_a_body_trails_behind_its_head():
    assert oval(ORIGIN, 1, 3, 1) == ((0, 0), (-1, 1), (-2, 2))
    assert set(oval(ORIGIN, 0, 3, 3)) == set(area(Hex(0, 1), 2))


@settings(max_examples=30)
@given(HEXES, HEXES)
def test_a_line_is_the_same_from_either_end(a, b):
    assert list(map(set, line(a, b)[:-1])) == list(map(set, reversed(line(b, a)[:-1])))
    assert Hex.containing(a.centre) == a == Hex.in_grid(a.column, a.row)
