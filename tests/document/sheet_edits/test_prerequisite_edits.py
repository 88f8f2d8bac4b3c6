import pytest

from gurps_desk.core.errors import DeskError
from gurps_desk.document.libraries.library_entries import all_entries
from gurps_desk.document.libraries.prerequisite_edits import add_prerequisites
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.matching import NumberTest
from gurps_desk.model.prerequisite import Prerequisite
from gurps_desk.model.rows import Skill, Spell, Trait
from gurps_desk.model.rule import Rulebook
from gurps_desk.model.weapon import Default
from gurps_desk.rules.derived.prerequisites import rows_with_unmet
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.storage.stat_block.parsing.traits_and_skills import starter_row


def need(kind, level=None, **details):
    return Prerequisite(kind=kind, amount=level and NumberTest(number=level), **details)


def provided(row, edition="4e", **build):
    section = "spells" if isinstance(row, Spell) else "skills"
    ada = Character(id="ada", name="Ada").with_build(**build | {section: (row, *build.get(section, ()))})
    campaign = Campaign(name="Test", characters=(ada,), rulebook=Rulebook(edition=edition))
    campaign = add_prerequisites(campaign, "ada", row.id, all_entries(campaign, []))
    return sheet_of(campaign.character("ada"), campaign.rulebook)


def test_a_spell_brings_its_whole_chain_once():
    build = provided(starter_row(Spell, "Fireball", "4e")).build
    assert sorted(spell.name for spell in build.spells) == ["Create Fire", "Fireball", "Ignite Fire", "Shape Fire"]
    assert [(trait.name, trait.levels) for trait in build.traits] == [("Magery", 1)]


@pytest.mark.parametrize("edition", ["4e", "3e"])
@pytest.mark.parametrize("name", ["Great Healing", "Mass Sleep", "Stone to Flesh"])
def test_a_long_chain_is_learned_from_the_starter_library(edition, name):
    assert rows_with_unmet(provided(starter_row(Spell, name, edition), edition, bought={"iq": 4})) == []


def test_what_is_already_known_is_raised_and_not_added_again():
    needs = need("all", parts=(need("trait", 2, name="Magery"), need("skill", 12, name="Staff")))
    magery, staff = starter_row(Trait, "Magery", "4e"), starter_row(Skill, "Staff", "4e")
    build = provided(Spell(name="Ward", prerequisite=needs), traits=(magery,), skills=(staff,)).build
    # An average skill costs 8 at DX+2.
    assert ([trait.levels for trait in build.traits], [skill.points for skill in build.skills]) == ([2], [8])


def test_of_alternatives_the_first_that_can_be_met_in_full_is_taken():
    beyond = need("all", parts=(need("trait", name="Luck"), need("spell", name="Unheard Of")))
    needs = need("any", parts=(beyond, need("spell", name="Light"), need("spell", name="Haste")))
    build = provided(Spell(name="Ward", prerequisite=needs)).build
    assert ([spell.name for spell in build.spells], build.traits) == (["Ward", "Light"], ())


def test_a_technique_brings_its_skill():
    kicking = Skill(name="Kicking", technique=True, defaults=(Default(name="Karate", modifier=-2),))
    assert [skill.name for skill in provided(kicking).build.skills] == ["Kicking", "Karate"]


def test_spells_that_need_each_other_come_to_an_end():
    ebb = Spell(name="Ebb", points=1, prerequisite=need("spell", name="Flow"))
    flow = Spell(name="Flow", prerequisite=need("spell", name="Ebb"))
    assert [spell.points for spell in provided(ebb, spells=(flow,)).build.spells] == [1, 1]


def test_an_open_choice_is_left_to_the_player():
    with pytest.raises(DeskError, match="Needs at least 6 spells of the college Air"):
        provided(Spell(name="Storm", prerequisite=need("spell", 6, college="Air")))


def test_a_row_that_many_others_need_is_seen_to_once():
    def rung(name, level):
        below = (need("spell", name=f"{side}{level + 1}") for side in "AB")
        return Spell(name=name, points=1, prerequisite=need("all", parts=(*below, need("trait", name="Unheard Of"))))

    # There are 2 ** 25 ways down this ladder.
    ladder = [rung(f"{side}{level}", level) for level in range(1, 26) for side in "AB"]
    foot = Spell(name="A26", points=1, prerequisite=need("spell", name="Light"))
    assert "Light" in [spell.name for spell in provided(rung("Top", 0), spells=(*ladder, foot)).build.spells]
