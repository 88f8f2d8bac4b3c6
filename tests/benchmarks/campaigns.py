"""Invented campaigns of a given size, whose characters come in through the GCS importer."""

import json
import random
from itertools import cycle, islice
from typing import NamedTuple

from gurps_desk.document.imports.import_character import import_character
from gurps_desk.model.campaign import Campaign, LogEntry
from gurps_desk.play import engine
from gurps_desk.play.base import answers
from gurps_desk.play.commands import fight
from gurps_desk.rules.packs import preset_rulebook
from gurps_desk.storage.gcs import read_sheet
from tests.support.gcs_files import ferrywoman, gear, named, written

SCHOLAR = "Scholar"
"""The id and name of the character who has a hundred skills."""
LIBRARY_ROWS = 20_000

_SYLLABLES = ("bar", "den", "fol", "gri", "hal", "kor", "lin", "mar", "nes", "orn", "pel", "ras", "sut", "tor", "vin")


class Size(NamedTuple):
    characters: int
    combatants: int
    log_entries: int


SIZES = {"usual": Size(50, 20, 5_000), "tenfold": Size(500, 200, 50_000)}


def campaign_of(size, folder, real_sheets=()):
    """Under all the house rules, with a fight at its first turn. `real_sheets` stand in for the invented ones."""
    dice = random.Random(1)
    scholar = read_sheet(written(folder, _sheet(dice, skills=100))).character.but(id=SCHOLAR, name=SCHOLAR)
    campaign = import_character(Campaign(name="Benchmark", rulebook=preset_rulebook("all")), scholar)
    for number, path in enumerate(islice(cycle(real_sheets or [None]), size.characters - 1)):
        character = read_sheet(path or written(folder, _sheet(dice, skills=15))).character
        role, group = ("npc", f"Band {number // 20}") if number % 4 else ("player", "")
        campaign = import_character(campaign, character.but(origin=None, role=role, group=group))
    campaign = campaign.but(log=tuple(_entry(dice, at) for at in range(size.log_entries)))
    for character in campaign.characters[: size.combatants]:
        campaign = fight.join(campaign, character.id, side="Party" if character.role == "player" else "Foes")
    campaign = fight.start(campaign)
    while state := engine.progress(campaign):
        campaign = engine.answer(campaign, answers.roll_answer(state.prompt, dice))
    return engine.settle(campaign)


def sheet_files(folder, count):
    dice = random.Random(3)
    folder.mkdir(exist_ok=True)
    return [written(folder, _sheet(dice, skills=15), f"{number}.gcs") for number in range(count)]


def write_library(folder):
    dice = random.Random(2)
    for file in range(LIBRARY_ROWS // 1000):
        rows = [_skill(dice, number) for number in range(1000)]
        (folder / f"Lore {file}.skl").write_text(json.dumps({"version": 5, "rows": rows}), "utf-8")


def _sheet(dice, skills):
    """As bulky as published sheets are on average, once imported: about 25 kB."""
    base = ferrywoman()
    return ferrywoman(
        profile=base["profile"] | {"name": _words(dice, 2).title()},
        attributes=[{"attr_id": stat, "adj": dice.randint(0, 3)} for stat in ("st", "dx", "iq", "ht")],
        traits=[*base["traits"], *(_trait(dice, number) for number in range(20))],
        skills=[*base["skills"], *(_skill(dice, number) for number in range(skills - len(base["skills"])))],
        equipment=[*base["equipment"], *(gear(f"e{n}", _words(dice, 2), base_weight="0.5 lb") for n in range(8))],
    )


def _trait(dice, number):
    trait = _row(dice, f"t{number}") | {"base_points": dice.choice((-10, -5, 1, 5, 15))}
    if number % 3 == 0:
        trait["modifiers"] = [_row(dice, f"m{number}-{n}") | {"cost_adj": "+10%", "disabled": n > 0} for n in range(7)]
    if number % 2 == 0:
        trait["features"] = [{"type": "skill_bonus", "name": named(_words(dice, 1), "starts_with"), "amount": 1}]
    return trait


def _skill(dice, number):
    stat = dice.choice(("dx", "iq"))
    defaults = [{"type": stat, "modifier": -5}, {"type": "skill", "name": named("Staff"), "modifier": -4}]
    bought = {"difficulty": f"{stat}/{dice.choice('eah')}", "points": dice.choice((1, 2, 4))}
    return _row(dice, f"s{number}") | bought | {"defaults": defaults[: 1 + number % 2]}


def _row(dice, source_id):
    details = {"reference": f"B{dice.randint(30, 230)}", "tags": [dice.choice(_SYLLABLES).title()]}
    return {"id": source_id, "name": _words(dice, 2).title(), "local_notes": _words(dice, 6), **details}


def _entry(dice, at):
    return LogEntry(at=at, text=_words(dice, 8), working=_words(dice, 6), kind="success", about=SCHOLAR)


def _words(dice, count):
    return " ".join("".join(dice.choices(_SYLLABLES, k=2)) for _ in range(count))
