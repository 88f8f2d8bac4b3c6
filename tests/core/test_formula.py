from fractions import Fraction

import pytest

from gurps_desk.core.dice import Dice
from gurps_desk.core.formula import FormulaError, formula


class Scope:
    def read(self, name):
        return {"dx": 12, "foe.dx": 9, "kind": "cut", "basic_speed": 6, "sante": 4}[name]

    def call(self, name, arguments):
        return (name, arguments) == ("has", ("Luck",))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("floor(5 * (1 - 0.2 * 4))", 1),
        ("1 / 3 * 3", 1),
        ("2 ** -1", Fraction(1, 2)),
        ("(9 < dx <= 12) + (9 < dx < 12) + (13 < dx < 1 / 0)", 1),
        ("(0 or dx) + (dx and 0) + (0 and 1 / 0) + (not dx)", 12),
        ("max(1, -dx, 3) % 2", 1),
        ("round(2.5) + round(-2.5)", 1),
        ("DX - foe.dx if kind in ('cut', 'imp') and has('Luck') else 0", 3),
    ],
)
def test_arithmetic_is_exact(text, value):
    assert formula(text).evaluate(Scope()) == value


def test_names_in_untaken_branches_are_listed():
    assert formula("dx if True else tpyo + has('x')").names == {"dx", "tpyo"}


@pytest.mark.parametrize(
    "text",
    [
        "[1]",
        "lambda: 1",
        "'a'.upper()",
        "dx[0]",
        "f'{dx}'",
        "min(**dx)",
        "b'dx'",
        "1 +",
        "-" * 50 + "1",
        "1+" * 1000 + "1",
    ],
)
def test_only_plain_expressions_are_read(text):
    with pytest.raises(FormulaError):
        formula(text)


@pytest.mark.parametrize(
    "text", ["9 ** 9 ** 9", "(9 ** 60) ** 60", "kind * 1000", "1 / (dx - 12)", "kind < 3", "floor()", "dice(9999)"]
)
def test_a_failure_is_a_formula_error(text):
    with pytest.raises(FormulaError):
        formula(text).evaluate(Scope())


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("4 × Basic Speed", 24),
        ("4 x basic_speed − 1", 23),
        ("dx ÷ 4 ^ 2", Fraction(3, 4)),
        ("5,75 + (0,125)", Fraction(47, 8)),
        ("min(5,75)", 5),
        ("dx in (1,12)", True),
        ("dx * 25% + 1", 4),
        ("25% of DX", 3),
        ("round(dx * 25 %) + 100 %", 4),
        ("13%5 + 13 % 5 + 13% -5", 4),
        ("dx % 5", 2),
        ("dx%5", 2),
        ("2D6 + 1", Dice(2, 1)),
        ("1d20", Dice(1, 0, 20)),
        ("1d − 2 IF dx ≥ 12 ELSE 3d", Dice(1, -2)),
        ("kind = “Cut” AND yes", True),
        ("kind <> 'CUT' or No", False),
        ("kind in (‘Imp’, ‘Cut’)", True),
        ("Santé\u00a0+\r\n1", 5),
        ("'2d = 30%, x'", "2d = 30%, x"),
    ],
)
def test_a_formula_as_people_type_it_means_the_same(text, value):
    assert formula(text).evaluate(Scope()) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dx * 1,000", "thousand"),
        ("min(dx, 3", "brackets"),
        ("kind == 'cut", "quotation"),
        ("if dx then 1 else 2", "choice"),
        ("dx +", "too soon"),
        ("2 dx", "missing"),
    ],
)
def test_what_cannot_be_read_is_told_with_its_cause(text, cause):
    with pytest.raises(FormulaError, match=cause):
        formula(text)
