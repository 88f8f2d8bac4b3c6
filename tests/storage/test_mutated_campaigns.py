"""A campaign file changed at random opens and works, or is refused in words. `MUTANTS=5000` looks harder."""

import json
import os
import random
from collections import defaultdict
from pathlib import Path

import pytest

from gurps_desk.cli.sheet_json import sheet_json
from gurps_desk.core.errors import DeskError
from gurps_desk.model.campaign import Campaign
from gurps_desk.play import engine
from gurps_desk.play.state import turn_order
from gurps_desk.play.views import combatant_status
from gurps_desk.play.views.player_display import display_state
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.storage.campaign_file import campaign_from_json, read_campaign, serialize_campaign, write_campaign
from gurps_desk.storage.json_text import parse_json
from tests.support.mid_attack import mid_attack

MUTANTS = int(os.environ.get("MUTANTS", "80"))
ODD_VALUES = [None, True, 0, -1, 7, 0.5, 10**9, -(10**9), 10**400, 1e308, "", "x", "1/0", "9999d", "<b>", [], {}, [[]]]


@pytest.fixture(scope="module")
def content():
    campaign = mid_attack()
    return serialize_campaign(campaign.but(log=campaign.log[-3:]), "game.gurps")


def places(value, kind=""):
    """Each slot, with its path less the positions in lists."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            inner = f"{kind}.{key}" if isinstance(value, dict) else f"{kind}[]"
            yield inner, value, key
            yield from places(value[key], inner)


def with_a_value_changed(content, chance):
    data, by_kind = json.loads(content), defaultdict(list)
    for kind, holder, key in places(data):
        by_kind[kind].append((holder, key))
    # By kind first, or the few fields of the fight would be lost among the rows.
    kind = chance.choice(list(by_kind))
    holder, key = chance.choice(by_kind[kind])
    roll = chance.random()
    if roll < 0.2:
        del holder[key]
    elif roll < 0.3:
        other, other_key = chance.choice(by_kind[kind])
        holder[key] = other[other_key]
    else:
        alike = [each for each in ODD_VALUES if type(each) is type(holder[key])]
        holder[key] = chance.choice(alike if alike and roll < 0.85 else ODD_VALUES)
    return json.dumps(data).encode(), kind


def with_bytes_changed(content, chance):
    start = chance.randrange(len(content))
    rest = b"" if chance.random() < 0.2 else content[start + chance.randrange(4) :]
    return content[:start] + chance.randbytes(chance.randrange(3)) + rest, f"byte {start}"


def use(campaign):
    for character in campaign.characters:
        sheet_json(sheet_of(character, campaign.rulebook))
    engine.progress(campaign)
    for combatant in turn_order.in_order(campaign):
        combatant_status.defenses_now(sheet_of(campaign.character(combatant.character), campaign.rulebook))
    combatant_status.countdowns_by_character(campaign)
    display_state(campaign, "words")
    serialize_campaign(campaign, "game.gurps")


@pytest.mark.parametrize("mutate", [with_a_value_changed, with_bytes_changed])
def test_a_mutant_works_or_is_refused(content, mutate, tmp_path):
    refusals, worked, path = [], 0, tmp_path / "game.gurps"
    for seed in range(MUTANTS if mutate is with_a_value_changed else MUTANTS // 3):
        mutant, where = mutate(content, random.Random(seed))
        path.write_bytes(mutant)
        try:
            campaign = read_campaign(path)
        except DeskError as error:
            refusals.append(str(error))
            continue
        try:
            use(campaign)
        except Exception as error:
            error.add_note(f"Seed {seed} changed {where}")
            raise
        worked += 1
    assert refusals
    assert [each for each in refusals if not each.startswith(f"{path} cannot be opened: ")] == []
    assert worked or mutate is with_bytes_changed


@pytest.mark.parametrize(
    ("kind", "value", "cause"),
    [
        (".fight.combatants[].position.hex", [10**9, 0], "1,?000"),
        (".fight.combatants[].moved.last_left", [0, -(10**400)], "1,?000"),
        (".agenda[].task.declaration.route.path", [[0, 10**9]], "1,?000"),
        (".encounters[].party_positions.Ann.hex", [10**400, 0], "1,?000"),
        (".fight.map.walls", [[-1000, -1000, 1000, 1000]] * 10_000, "50,000 yards"),
        (".fight.map.doors", [{"segment": [-1000, 0, 1000, 0]}] * 1000, "50,000 yards"),
        (".fight.map.ground.pixels_per_yard", 1e-300, "0.001"),
        (".fight.map.terrain", ["#" * 201], "200"),
        (".fight.map.covered", ["x"] * 201, "at most 200"),
        (".characters[].tactics", "sneaky", "reckless"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_map_that_is_out_of_bounds_is_refused(kind, value, cause):
    data = json.loads((Path(__file__).parent / "formats" / "3-map.gurps").read_bytes())
    holder, key = next((holder, key) for each, holder, key in places(data) if each == kind)
    holder[key] = value
    with pytest.raises(DeskError, match=f"damaged at .*{key}.*{cause}"):
        campaign_from_json(data)


def test_unknown_fields_survive_at_every_level(content, tmp_path):
    def models_in(value):
        if hasattr(value, "model_extra"):
            yield value
            value = [part for _, part in value]
        for part in value if isinstance(value, tuple | list) else ():
            yield from models_in(part)

    def mark(model, data):
        data["later"] = {"kept": [1, None]}
        for name, value in model:
            parts = (
                zip(value, data[name], strict=True)
                if name in data and isinstance(value, tuple)
                else [(value, data.get(name))]
            )
            for part, inner in parts:
                if hasattr(part, "model_extra") and isinstance(inner, dict):
                    mark(part, inner)

    data = parse_json(content)
    mark(Campaign.model_validate(parse_json(content)), data)
    marked = json.loads(json.dumps(data))
    campaign = campaign_from_json(data)
    assert len({type(each) for each in models_in(campaign) if each.model_extra}) > 25
    write_campaign(campaign, tmp_path / "game.gurps")
    assert json.loads((tmp_path / "game.gurps").read_bytes()) == marked
