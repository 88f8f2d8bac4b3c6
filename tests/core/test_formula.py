from fractions import Fraction

import pytest

from gurps_desk.core.formula import FormulaError, formula


class Scope:
    def read(self, name):
        return {"dx": 12, "foe.dx": 9, "kind": "cut"}[name]

    def call(self, name, arguments):
        return (name, arguments) == ("has", ("Luck",))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("floor(5 * (1 - 0.2 * 4))", 1),
        ("1 / 3 * 3", 1),
        ("2 ** -1", Fraction(1, 2)),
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
        "min(key=1)",
        "None",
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
