"""Whatever a GM types is either read or refused, and whatever is read can be checked, described and played."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from gurps_desk.core.formula import FormulaError, formula
from gurps_desk.core.text import normalize
from gurps_desk.document.authoring.completion import completions
from gurps_desk.document.authoring.rule_draft import RuleDraft, blank_rule
from gurps_desk.model.effect import Adjustment
from gurps_desk.model.rule import Rulebook
from gurps_desk.rules.rule_text import describe_rule_effect
from gurps_desk.rules.vocabulary import Reach
from tests.support.game import Game, ann, bo

ATOMS = ["0", "2", "1.5", "30%", "2d", "yes", "'cut'", "dx", "value", "posture", "foe.hp", "dodge", "typo", "thrust"]
SHAPES = [
    *(
        "{} + {}",
        "{} / {}",
        "{} ^ {}",
        "{} = {}",
        "{} < {}",
        "{} in ('cut', 2) or {} in posture",
        "{} and {}",
        "not {} or -{}",
    ),
    *("min({}, {})", "dice({}, {})", "has({})", "lookup({}, {})", "up_to('scale', {})", "{} if dx else {}"),
]
FORMULAS = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(lambda shape, a, b: f"({shape.format(a, b)})", st.sampled_from(SHAPES), inner, inner),
    max_leaves=5,
)


class Forgiving(Game):
    def do(self, operation, *arguments):
        self.campaign = operation(self.campaign, *arguments)
        return self


@given(st.text("dx12 ,.()'\"%=<+-×’{}\\\n\0é", max_size=12))
def test_any_text_is_read_or_refused(text):
    draft, game = RuleDraft(Rulebook(), blank_rule()), Game(ann())
    assert all(each.replaces <= len(text) for each in completions(text, Reach(), draft.vocabulary, game.campaign, ""))
    with suppress(FormulaError):
        assert all(normalize(name) == name for name in formula(text).names)


@given(FORMULAS, st.sampled_from(["attack.skill", "defense.skill", "damage.basic", "dodge"]))
def test_a_fight_goes_on_under_any_formula_and_a_failure_names_its_rule(text, slot):
    change = Adjustment(do="add", slot=slot, formula=f"min(2, max(-2, {text}))")
    game = Forgiving(ann(), bo(hp=90))
    draft = RuleDraft(game.campaign.rulebook, blank_rule().but(name="Ours", effects=(change,)))
    assert all(each.path[:2] == ("effects", 0) for each in draft.mistakes)
    assert describe_rule_effect(change, draft.rules).startswith(draft.rules.name_of(slot))

    game.campaign = game.campaign.but(rulebook=draft.in_force)
    game.start().act().roll(9, 16, 6)
    assert 100 - 12 <= game.left() <= 100 - 6
    assert all(each.startswith("Ours: ") for who in ("Ann", "Bo") for each in game.sheet(who).problems)
