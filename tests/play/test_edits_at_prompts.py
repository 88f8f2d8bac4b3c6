"""What the screen has shown as done is done, and an edit acts on what the screen shows."""

import random
from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from gurps_desk.core.errors import DeskError
from gurps_desk.document.document import Document
from gurps_desk.document.rulebook import with_rules_switched
from gurps_desk.document.sheet_edits import row_edits
from gurps_desk.model.rows import Note
from gurps_desk.play import engine
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import fight, healing, rulings
from gurps_desk.rules.packs import house_rules
from gurps_desk.storage.campaign_file import read_campaign, write_campaign
from tests.support.game import Game, ann, armor, bo
from tests.support.random_play import CAST, any_answer, any_step


def at_the_knockdown_roll():
    """Ann has hit Bo, who has 10 HP, for 7."""
    game = Game(ann(), bo()).start().act().roll(10).choose("none").roll(5)
    assert (game.prompt.title, game.left()) == ("Knockdown", 3)
    return game


def with_rule(campaign, rule_id, on=True):
    return campaign.but(rulebook=with_rules_switched(campaign.rulebook, [rule_id], on))


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        (lambda campaign: healing.restore(campaign, "Bo", "hp", 2, "potion"), 5),
        (lambda campaign: healing.set_pool(campaign, "Bo", "hp", 5), 5),
        (lambda campaign: row_edits.delete_rows(campaign, "Ann", ["sword"]), 3),
        (lambda campaign: row_edits.add_rows(campaign, "Bo", "carried", [armor(20)]), 3),
        (lambda campaign: with_rule(campaign, "margin-lowers-defense"), 3),
    ],
)
def test_an_edit_acts_on_the_wounded_and_leaves_the_wound(edit, left):
    game = at_the_knockdown_roll()
    shown = game.campaign.log
    assert (game.do(edit).left(), game.prompt.title) == (left, "Knockdown")
    assert (game.roll(10).left(), game.prompt, game.campaign.log[: len(shown)]) == (left, None, shown)
    assert [wound.injury for wound in game.sheet().state.wounds] == [7]


def test_the_open_roll_follows_an_edit():
    game = Game(ann(), bo()).start().act()
    assert game.do(rulings.add_condition, "Ann", "Darkness", modifier=-3).target() == 11
    assert game.roll(10).do(rulings.set_posture, "Bo", "kneeling").target("dodge") == 8 - 2
    game.roll(15).do(row_edits.add_rows, "Bo", "carried", [armor(1)])
    assert game.roll(6).left() == 10 - 7
    assert game.do(row_edits.set_build, "Bo", bought={"ht": 2}).target() == 12


def test_a_roll_that_an_edit_has_made_needless_is_not_asked():
    game = at_the_knockdown_roll().do(with_rule, "no-knockdown")
    assert (game.prompt, game.left()) == (None, 3)


def test_an_attack_is_not_rolled_with_a_weapon_that_is_gone():
    assert Game(ann(), bo()).start().act().do(row_edits.delete_rows, "Ann", ["sword"]).prompt is None


def test_damage_dealt_in_mid_attack_adds_to_the_blow():
    game = at_the_knockdown_roll().hurt(2, "burn")
    assert (game.left(), game.roll(10).left()) == (1, 1)


def test_calling_off_leaves_no_trace_before_a_roll_and_takes_back_nothing_after_one():
    game = Game(ann(), bo()).start()
    before = game.campaign
    assert game.act().do(engine.cancel).campaign == before
    assert "rolled 10" in game.act().roll(10).do(engine.cancel).log
    assert not engine.can_cancel(at_the_knockdown_roll().campaign)


def test_a_save_keeps_the_edit_and_repeats_neither_the_rules_nor_an_onlooker(tmp_path):
    onlooker = bo().but(id="Cy", name="Cy").with_build(notes=(Note(notes="Only watching"),))
    game = Game(ann(), bo().with_state(spent={"hp": 7}), onlooker, rules=["margin-lowers-defense"])
    game.do(fight.join, "Ann").do(fight.join, "Bo").do(fight.start).act().roll(14)
    write_campaign(game.do(healing.restore, "Bo", "hp", 2, "potion").campaign, path := tmp_path / "fight.gurps")
    assert [path.read_text().count(words) for words in ("Only watching", '"Margin lowers defense"')] == [1, 1]
    game.campaign = read_campaign(path)
    assert game.do(row_edits.delete_rows, "Ann", ["sword"]).choose("none").roll(2).left() == 5 - 3


def any_edit(campaign, rng):
    character = rng.choice(campaign.characters)
    who, rows = character.id, [row.id for row in character.build.all_rows()]
    rule = rng.choice(sorted(house_rules()))
    is_on = any(each.on and each.id == rule for each in campaign.rulebook.rules)
    return rng.choice(
        [
            lambda: row_edits.delete_rows(campaign, who, rng.sample(rows, min(1, len(rows)))),
            lambda: row_edits.add_rows(campaign, who, "carried", [armor(2)]),
            lambda: row_edits.set_build(campaign, who, bought={rng.choice(["st", "dx", "ht"]): rng.randint(-2, 4)}),
            lambda: with_rule(campaign, rule, not is_on),
            lambda: campaign.changing(who, lambda each: each.with_state(spent={"hp": rng.randint(1, 9)})),
            lambda: campaign.changing(who, lambda each: each.with_state(posture="kneeling", wounds=(), conditions=())),
            lambda: campaign.changing(who, lambda each: each.with_state(counters={"mark": rng.randint(1, 99)})),
        ]
    )()


def marks(campaign):
    """What only an edit changes in these fights, arrows and broken weapons aside."""
    return campaign.rulebook, [
        (each.build.bought, [row.id for row in each.build.all_rows()], each.state.counters.get("mark"))
        for each in campaign.characters
    ]


def hp_lost_in(entries, who):
    changes = (each.text.split() for each in entries if each.about == who and " HP (" in each.text)
    return sum(int(words[words.index("HP") - 1]) * (-1 if "regains" in words else 1) for words in changes)


def hp_lost(campaign, who):
    return campaign.character(who).state.spent.get("hp", 0)


@settings(phases=[Phase.generate], max_examples=settings().max_examples // 2)
@given(st.sets(st.sampled_from(sorted(house_rules()))), st.sampled_from(["4e", "3e"]), st.integers())
def test_any_edit_at_any_prompt_stands_and_so_does_all_that_was_shown(rules, edition, seed):
    rng, game = random.Random(seed), Game(*CAST, rules=sorted(rules), edition=edition)
    for character in CAST:
        game.do(fight.join, character.id)
    document = Document(fight.start(game.campaign))
    for _ in range(70):
        shown = document.campaign
        if not engine.progress(shown) or rng.random() < 0.6:
            with suppress(IndexError):  # Somebody's last weapon has been deleted.
                document.apply("Step", lambda campaign: any_step(campaign, rng))
            continue
        try:
            edited = any_edit(shown, rng)
        except DeskError:
            continue
        document.apply("Edit", lambda _, edited=edited: edited)
        if state := engine.progress(document.campaign):
            document.apply("Answer", lambda campaign, prompt=state.prompt: any_answer(campaign, prompt, rng))
        after = document.campaign
        news = after.log[len(shown.log) :]
        assert after.log[: len(shown.log)] == shown.log
        assert marks(after) == marks(edited)
        assert not [each.text for each in news if "no longer fit" in each.text]
        for who in (each.id for each in after.characters):
            assert hp_lost(after, who) == hp_lost(edited, who) + hp_lost_in(news, who)
            assert not sheet_in(after, who).problems
