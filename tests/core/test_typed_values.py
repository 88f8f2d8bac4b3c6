"""Numbers, dice and measures, as people type them."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gurps_desk.core.dice import Dice, parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import exact, for_json, number_text, parse_number
from gurps_desk.core.units import clock_text, duration_text, parse_duration, parse_length, parse_weight


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (parse_number, "5,75", Fraction(23, 4)),
        (parse_number, " − 2 ", -2),
        (parse_number, "1½", Fraction(3, 2)),
        (parse_number, "0,125", Fraction(1, 8)),
        (parse_number, "1,250,000", 1_250_000),
        (parse_dice, "2D6 + 1", Dice(2, 1)),
        (parse_dice, "d – 2", Dice(1, -2)),
        (parse_dice, "6d×2", Dice(6, multiplier=2)),
        (parse_dice, "1d3", Dice(1, sides=3)),
        (parse_weight, "1,5 KG", 3),
        (parse_weight, "2 lb 8 oz", Fraction(5, 2)),
        (parse_length, "5’10", 70),
        (parse_length, "180 cm", 72),
        (parse_length, "1.8 m", 72),
        (parse_duration, "1 h 30 min", 5400),
        (parse_duration, "1:30", 90),
    ],
)
def test_reading(parse, text, value):
    assert parse(text) == value


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (parse_number, "1,250", "could be 1250 or 1.250"),
        (parse_number, "1/0", "not a number"),
        (parse_number, "9" * 16, "at most"),
        (parse_dice, "2d6 1", "not dice"),
        (parse_dice, "5000d", "up to 1,000 dice"),
        (parse_weight, "3 stone", "not a weight"),
        (parse_duration, "", "not a span of time"),
    ],
)
def test_refusing(parse, text, cause):
    with pytest.raises(DeskError, match=cause):
        parse(text)


@given(st.fractions(-1000, 1000, max_denominator=1000))
def test_numbers_survive_json_exactly(number):
    assert exact(for_json(number)) == number


@given(st.builds(Dice, st.integers(1, 50), st.integers(-20, 20), st.integers(1, 20), st.integers(1, 5)))
def test_dice_read_back_as_written(dice):
    assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize(("seconds", "text"), [(9, "0:09"), (3661, "1:01:01"), (86400 + 60, "1 day 0:01:00")])
def test_the_clock(seconds, text):
    assert clock_text(seconds) == text


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0, "0 s"), (60, "1 min"), (852, "14 min 12 s"), (3605, "1 h"), (2 * 86400 + 7260, "2 days 2 h")],
)
def test_a_length_of_time(seconds, text):
    assert duration_text(seconds) == text


def test_a_tiny_loss_is_not_shown_as_minus_zero():
    assert number_text(Fraction(-1, 100_000)) == "0"
