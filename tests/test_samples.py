import pytest
from pydantic import BaseModel

from gurps_desk.core.bundled import RESOURCES
from gurps_desk.model.rows import Item
from gurps_desk.play.state.participants import living_party
from gurps_desk.rules.derived.build_limits import build_warnings
from gurps_desk.rules.derived.prerequisites import unmet
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.packs import preset_rulebook
from gurps_desk.rules.validation import mistakes
from gurps_desk.storage.campaign_file import read_campaign

PRESETS = {
    "all-house-rules": "all",
    "civis-romanus-sum": "civis-romanus",
    "fourth-edition": "4e",
    "three-second-round": "three-second",
    "universal-turn": "universal-turn",
}


@pytest.fixture(scope="module", params=sorted((RESOURCES / "samples").iterdir()), ids=lambda path: path.stem)
def sample(request):
    return PRESETS[request.param.stem], read_campaign(request.param)


def unknown_fields(value):
    if isinstance(value, BaseModel):
        return [*value.model_extra, *(name for _, part in value for name in unknown_fields(part))]
    return [name for part in value for name in unknown_fields(part)] if isinstance(value, tuple) else []


def test_nothing_is_flagged_or_unknown(sample):
    _, campaign = sample
    assert unknown_fields(campaign) == []
    assert [
        flag for each in campaign.characters for flag in build_warnings(sheet_of(each, campaign.rulebook), campaign)
    ] == []


def test_every_prerequisite_is_met(sample):
    _, campaign = sample
    for character in campaign.characters:
        sheet, build = sheet_of(character, campaign.rulebook), character.build
        assert [lack for row in (*build.traits, *build.skills, *build.spells) for lack in unmet(sheet, row)] == []


def test_its_copies_of_the_presets_rules_still_work(sample):
    preset, campaign = sample
    rules, shipped = sheet_of(campaign.characters[0], campaign.rulebook).rules, preset_rulebook(preset)
    assert (rules.edition.id, {rule.id for rule in rules.house}) == (shipped.edition, {r.id for r in shipped.rules})
    assert [mistake for rule in rules.house for mistake in mistakes(rule, rules)] == []


def test_four_armed_characters_are_ready_to_fight(sample):
    preset, campaign = sample
    party = [sheet_of(each, campaign.rulebook) for each in living_party(campaign)]
    assert len(party) == 4
    assert all(any(isinstance(attack.owner, Item) for attack in sheet.attacks) for sheet in party)
    assert (campaign.fight.round, len(campaign.fight.combatants), campaign.agenda) == (
        0,
        9 if preset == "4e" else 12,
        (),
    )
