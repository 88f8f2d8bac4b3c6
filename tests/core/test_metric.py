from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gurps_desk.core.metric import (
    choose_metric,
    feet_text,
    in_chosen_units,
    parse_typed_length,
    parse_typed_weight,
    size_text,
)
from gurps_desk.core.numbers import number_text
from gurps_desk.core.units import length_text, parse_length, weight_text


@pytest.fixture(autouse=True, scope="module")
def metric():
    choose_metric(True)
    yield
    choose_metric(False)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Light, 25 lb", "Light, 12.5 kg"),
        ("+1/3 lb and 1,200 lbs", "+1/6 kg and 600 kg"),
        ("5'10\", 160 lb", "175 cm, 80 kg"),
        ("Bo is knocked back 2 yd", "Bo is knocked back 2 m"),
        ("Radius, yards", "Radius, meters"),
        ("yards", "meters"),
        ("Speed, yd/s", "Speed, m/s"),
        ("Yards from the centre. It is a yard wide.", "Meters from the centre. It is a meter wide."),
        ("Beyond the weapon's range of 150 yards", "Beyond the weapon's range of 150 meters"),
    ],
)
def test_measures_are_shown_at_the_games_round_figures(written, shown):
    assert in_chosen_units(written) == shown


@pytest.mark.parametrize(
    "text",
    ["Scotland Yard", "runs into the yard", "owes 50 pounds", "ceil(yards) + knockback.yards", "5-10 lb", "Lloyd"],
)
def test_what_is_no_plain_measure_is_left_alone(text):
    assert in_chosen_units(text) == text


def test_a_unit_typed_outright_wins():
    assert [parse_typed_weight(text) for text in ("5", "5 kg", "5 lb", "500 g")] == [10, 10, 5, 1]
    assert [parse_typed_length(text) for text in ("180", "1,8", "1.8 m", "2 m", "6 ft")] == [72, 72, 72, 80, 72]
    assert [parse_length(text, "yd") for text in ("10", "10 m", "10 yd", "1000 cm")] == [10] * 4


@given(st.integers(300, 99_999))
def test_a_typed_value_shows_again_as_typed(hundredths):
    figure = number_text(Fraction(hundredths, 100))
    assert in_chosen_units(weight_text(parse_typed_weight(figure))) == f"{figure} kg"
    assert in_chosen_units(length_text(parse_typed_length(figure))) == f"{figure} cm"
    assert feet_text(parse_typed_length(figure, "ft")) == f"{figure} cm"
    assert size_text(parse_length(figure, "yd") * 36) == f"{figure} m"
