"""Random legal play, under random rules, on both editions."""

import random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from gurps_desk.document.document import Document
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import Milestone, PassTime, TakeTurn
from gurps_desk.play import engine
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import declarations, fight, turns
from gurps_desk.rules.packs import house_rules
from gurps_desk.storage.campaign_file import read_campaign, write_campaign
from gurps_desk.storage.integrity import check_integrity
from tests.support.game import Game
from tests.support.random_play import CAST, any_reply, any_step, with_fight_ended


def asked(campaign):
    state = engine.progress(campaign)
    return state and (state.prompt.key, state.prompt.target(), campaign.log)


@settings(phases=[Phase.generate], max_examples=settings().max_examples // 2)
@given(
    st.sets(st.sampled_from(sorted(house_rules()))) | st.just(set(house_rules())),
    st.sampled_from(["4e", "3e"]),
    st.integers(),
)
def test_any_fight_plays_saves_and_undoes(tmp_path_factory, rules, edition, seed):
    rng, path = random.Random(seed), tmp_path_factory.mktemp("fight") / "fight.gurps"
    start = Game(*CAST, rules=sorted(rules), edition=edition).campaign
    document = Document(start)
    for character in CAST:
        document.apply("Join", lambda campaign, who=character.id: fight.join(campaign, who))
    document.apply("Start", fight.start)
    for _ in range(40):
        document.apply("Step", lambda campaign: any_step(campaign, rng))
        campaign = document.campaign
        assert not [problem for each in campaign.characters for problem in sheet_in(campaign, each.id).problems]
        check_integrity(campaign)
        if campaign.agenda and rng.random() < 0.15:
            write_campaign(campaign, path)
            reopened = read_campaign(path)
            assert (reopened.model_dump(), asked(reopened)) == (campaign.model_dump(), asked(campaign))
    ended = with_fight_ended(document.campaign)
    check_integrity(ended)
    assert [each.id for each in ended.characters] == [each.id for each in CAST]
    assert Campaign.model_validate_json(ended.model_dump_json()) == ended
    while document.undo_label:
        document.undo()
    assert document.campaign is start


@settings(phases=[Phase.generate], max_examples=settings().max_examples // 2)
@given(st.sets(st.sampled_from(sorted(house_rules()))), st.sampled_from(["4e", "3e"]), st.integers())
def test_running_straight_through_ends_where_replaying_does(rules, edition, seed):
    game, rng = Game(*CAST, rules=sorted(rules), edition=edition), random.Random(seed)
    for character in CAST:
        game.do(fight.join, character.id)
    campaign, tasks = game.campaign, [Milestone(task="start_round")]
    for step in range(14):
        straight, one_by_one = random.Random(seed + step), random.Random(seed + step)
        replayed = engine.queue(campaign, *tasks)
        while state := engine.progress(replayed):
            replayed = engine.answer(replayed, any_reply(state.prompt, one_by_one))
        campaign = engine.run(campaign, tasks, lambda _, prompt, dice=straight: any_reply(prompt, dice))
        assert campaign == replayed
        if not (who := campaign.fight.turn):
            break
        tasks = [Milestone(task="end_turn"), Milestone(task="next_turn")]
        if rng.random() < 0.1:
            tasks = [PassTime(task="time", until=campaign.clock + 900)]
        elif not turns.has_acted(campaign, who):
            card = declarations.default_declaration(campaign, who).but(location=rng.choice(["", "random"]))
            tasks = [TakeTurn(task="maneuver", character=who, declaration=card)]
