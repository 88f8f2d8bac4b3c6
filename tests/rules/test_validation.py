import pytest

from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.rules.derived.sheet import NOBODY, sheet_of
from gurps_desk.rules.validation import mistakes, mistakes_after_removal


def rules_of(*rules):
    return sheet_of(NOBODY, Rulebook(rules=rules)).rules


def own(*effects, **fields):
    return Rule.model_validate({"id": "own", "name": "Own", "effects": effects, **fields})


def found(*effects, **fields):
    rule = own(*effects, **fields)
    return [(mistake.path, str(mistake)) for mistake in mistakes(rule, rules_of(rule))]


def change(slot, formula, do="define", when="True"):
    return {"do": do, "slot": slot, "formula": formula, "when": when}


def stat(name, base):
    return {"do": "stat", "id": name, "name": name.title(), "base": base}


def check(*outcomes, **fields):
    return {"do": "check", "id": "c", "name": "C", "moment": "day", "outcomes": outcomes, **fields}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("basic_sped", "basic_speed"),
        ("Perception", "per"),
        ("current HP", "current.hp"),
        ("condition.stuned", "condition.stunned"),
        ("accuracy", "weapon.accuracy"),
        ("foe.wil", "will"),
        ("flor(dx)", "floor"),
        ("lookup('postres', posture)", "postures"),
        ("lookup('postures', posture, 'atack')", "attack"),
        ("posture = 'kneling'", "kneeling"),
        ("location in ('torso', 'vitls')", "vitals"),
        ("1 if yes else dexterty", "dx"),
    ],
)
def test_an_unknown_name_is_found_with_what_was_meant(typed, meant):
    rule = own(change("attack.skill", typed, "add"))
    (mistake,) = mistakes(rule, rules_of(rule))
    assert mistake.path == ("effects", 0, "formula")
    assert mistake.right == meant


@pytest.mark.parametrize(
    ("slot", "formula", "cause"),
    [
        ("dodge", "'high'", "a word where a number is needed"),
        ("dodge", "posture + 1", "“posture” is a word"),
        ("dodge", "3 if dx > 12 else 'none'", "a word where a number is needed"),
        ("dodge", "posture = 3", "compares a number with a word"),
        ("dodge", "floor(dx, 2)", "given 2 values"),
        ("dodge", "min(dx * 0,5, 9)", "Write 0.5 or 0, 5."),
        ("dodge", "has(3)", "a number where a word is needed"),
        ("dodge", "up_to('postures', 3)", "numbers that rise"),
        ("dodge", "attack.margin", "not known at this point"),
        ("thrust", "strength / 2", "where dice are needed"),
        ("initiative.score", "4 * basic_speed + 2d", "Dice rolled for initiative"),
        ("attack.allowed", "2", "a number where yes or no is needed"),
        ("dodge", "count_for('wear', 1)", "Nothing here is called “wear”"),
        ("attack.allowed", "'no'", "where yes or no is needed"),
        ("initiative.declarations", "'spokn'", "Did you mean “spoken”"),
    ],
)
def test_a_value_of_the_wrong_kind_is_found(slot, formula, cause):
    ((_, message),) = found(change(slot, formula))
    assert cause in message


@pytest.mark.parametrize("formula", ["min(dx,9,12)", "0,5 * min(dx, 9)"])
def test_a_comma_that_can_be_read_only_one_way_is_no_mistake(formula):
    assert found(change("dodge", formula)) == []


def test_a_word_cannot_be_multiplied():
    assert [path for path, _ in found(change("damage.pool", "value", "multiply"))] == [("effects", 0, "do")]


def test_a_cycle_through_the_book_is_named_step_by_step():
    assert found(stat("sanity", "will"), change("iq", "sanity // 5", "add")) == [
        (("effects", 0, "base"), "This goes round in a circle: Sanity needs Will, which needs IQ, which needs Sanity."),
        (("effects", 1, "formula"), "This goes round in a circle: IQ needs Sanity, which needs Will, which needs IQ."),
    ]


@pytest.mark.parametrize("formula", ["current.hp", "encumbrance", "move"])
def test_a_cycle_by_way_of_a_pool_or_the_load_is_found(formula):
    ((_, message),) = found(change("st", formula, "add"))
    assert "circle" in message


def test_a_slot_that_reads_itself_is_pointed_to_its_value_so_far():
    assert found(change("dodge", "dodge + 1"))[0][1] == "Dodge depends on itself. Did you mean “value”?"


@pytest.mark.parametrize(
    "effect", [change("will", "base.will // 2", "add"), change("defense.tries", "foe.defense.tries", "at_most")]
)
def test_what_only_looks_like_a_cycle_is_allowed(effect):
    assert found(effect) == []


def test_figures_are_checked_where_they_are_used_and_may_not_go_round():
    figures = {name: {"label": name, "formula": text} for name, text in {"a": "b", "b": "a", "c": "distance"}.items()}
    messages = dict(found(change("dodge", "a + c"), figures=figures))
    assert "circle" in messages["figures", 1, "formula"]
    assert "not known at this point" in messages["figures", 2, "formula"]


def test_a_long_chain_of_figures_that_each_use_the_next_twice_is_refused_at_once():
    figures = {f"f{n}": {"label": "F", "formula": f"f{n + 1} + f{n + 1}" if n < 300 else "1"} for n in range(301)}
    assert "At most 20 figures" in found(change("dodge", "f0"), figures=figures)[0][1]


@pytest.mark.parametrize(
    ("effect", "field", "cause"),
    [
        (stat("move", "1"), "id", "already means"),
        (check({"then": [{"do": "condition", "name": "stuned"}]}), "name", "“stunned”"),
        (check({"then": [{"do": "spend"}]}), "name", "which pool"),
        (check({"when": "margin < 0"}), "when", "not known at this point"),
        (check({}, {"when": "not success"}, roll="'ht'"), "when", "never reached"),
        ({"do": "badge", "id": "b", "label": "{hpp} left", "when": "True"}, "label", "“hp”"),
    ],
)
def test_a_mistake_outside_an_adjustment_has_its_place(effect, field, cause):
    ((path, message),) = found(effect)
    assert path[-1] == field
    assert cause in message


def test_taking_away_what_another_rule_uses_is_told():
    sanity, user = own(stat("sanity", "will")), own(change("fright_check", "sanity"), id="user", name="Dread")
    wanting = mistakes_after_removal(rules_of(sanity, user), rules_of(user), "own")
    assert list(map(str, wanting)) == ["Dread still needs “sanity”."]


def test_a_check_whose_roll_names_itself_is_found():
    check = {"do": "check", "id": "nerve", "name": "Nerve", "moment": "turn_start", "roll": "nerve.roll"}
    assert "depends on itself" in found(check)[0][1]


@pytest.mark.parametrize("call", ["carried('Torch')", "points_in('skills')", "trait_level('Magery')"])
def test_any_function_of_a_sheet_can_be_asked_of_the_foe(call):
    assert found(change("attack.skill", f"foe.{call}", "add")) == []
