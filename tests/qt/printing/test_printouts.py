import os
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gurps_desk.core.errors import DeskError
from gurps_desk.model.bonus import ArmorBonus, SituationBonus, StatBonus
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Award, Character
from gurps_desk.model.effect import Badge, Stat
from gurps_desk.model.rows import Item, ItemModifier, Note, Skill, Spell, Trait
from gurps_desk.model.rule import Audience, Rule, Rulebook
from gurps_desk.model.state import Wound
from gurps_desk.model.weapon import Damage, Default, Weapon
from gurps_desk.qt.printing.character_sheet import sheet_pages
from gurps_desk.qt.printing.layout.pagination import MARGIN
from gurps_desk.qt.printing.party_summary import summary_pages
from gurps_desk.qt.printing.pdf import sheets, write_pdf
from gurps_desk.rules.packs import preset_rulebook, presets
from gurps_desk.storage.stat_block.parsing.traits_and_skills import starter_row
from tests.support.printed_pages import A4, LETTER, Reader, text_of

pytestmark = pytest.mark.usefixtures("qapp")

JAB = Weapon(usage="Jab", damage=Damage(muscle="thrust", dice="2", type="imp"), reach="1", parry="0")
ODO = Character(name="<b>Odo</b> & Son", ledger=(Award(points=100),)).with_build(
    bought={"st": 2, "dx": 2},
    skills=(Skill(name="Spear", points=8),),
    carried=(
        Item(name="Boar Spear", weight=4, value=40, weapons=(JAB.but(defaults=(Default(name="Spear"),)),)),
        Item(name="Jerkin", bonuses=(ArmorBonus(to="dr", amount=2, locations=("torso",)),)),
    ),
)
MARSH = Campaign(name="Marsh", characters=(ODO,))


def test_a_sheet_gives_the_numbers_to_play_from():
    text = text_of(*sheet_pages(MARSH, ODO, A4))
    for expected in (
        "<b>Odo</b> & Son",
        "ST|12|[20]|DX|12|[40]|IQ|10|[0]|HT|10|[0]|HP|12|[0]|FP|10|[0]",
        "Attributes|60|Skills|8|Spent|68|Unspent|32",
        "Light|58 lb|4|7",
        "Torso|9–10|0|2",
        "Boar Spear (jab)|14|1d+1 imp|1|10",
        "Spear|14|DX+2",
        "Page 1 of 1",
    ):
        assert expected in text


def test_wounds_show_in_the_boxes_and_not_in_the_figures():
    text = text_of(*sheet_pages(MARSH, ODO.with_state(spent={"hp": 10}), A4))
    assert "now 2" in text
    assert "Move|5|Dodge|8" in text
    assert "At -12, -24, -36, -48: Staying alive: roll HT." in text
    assert "4 3 2 1 Reeling; Move 3; Dodge 4" in text.replace("|", " ")


def test_a_pool_that_counts_up_has_boxes_that_count_up():
    tally = Stat(do="stat", id="dread", name="Dread", kind="pool", base="5", panel="Pools", counts_up=True)
    shaken = Badge(do="badge", id="shaken", label="Shaken", when="current.dread >= 3")
    campaign = MARSH.but(rulebook=Rulebook(rules=(Rule(id="dread", name="Dread", effects=(tally, shaken)),)))
    text = text_of(*sheet_pages(campaign, ODO.with_state(spent={"dread": 1}), A4))
    assert "Dread 5, now 1|counts up|1|2|3|4|5|Shaken" in text


def test_the_sheet_follows_the_house_rules_and_names_them():
    campaign = MARSH.but(rulebook=preset_rulebook("all"))
    text = text_of(*sheet_pages(campaign, ODO, A4)).replace("|", " ")
    assert "Reaction Speed" in text
    assert "-1 to rolls" in text
    assert "Reeling" not in text
    assert "Bulk Boar Spear (jab) 14 1d+1 imp 1 10 -3" in text
    assert [rule.name for rule in campaign.rulebook.rules if rule.name not in text] == []


def test_third_edition_armor_shows_its_passive_defense():
    shell = Trait(name="Shell", bonuses=(ArmorBonus(to="pd", amount=3, locations=("all",)),))
    text = text_of(*sheet_pages(MARSH.but(rulebook=preset_rulebook("3e")), ODO.with_build(traits=(shell,)), A4))
    assert "|PD|DR|" in text
    assert "Torso PD adds|+3" in text


def test_open_wounds_are_listed_and_the_summary_says_who_is_hurt():
    gash = Wound(id="w", at=0, injury=7, damage_type="cut", location="Torso", healed=2)
    hurt = ODO.with_state(spent={"hp": 5}, wounds=(gash,))
    assert re.search(r"Wounds\|[^|]*7[^|]*\(2 healed\)", text_of(*sheet_pages(MARSH, hurt, A4)))
    assert "Now|HP 7 of 12" in text_of(*summary_pages(MARSH, [hurt], A4))


def test_an_npc_has_no_points_to_spend():
    assert "Unspent" not in text_of(*sheet_pages(MARSH, ODO.but(role="npc"), A4))


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_a_modest_character_takes_one_page_under_any_rules(paper):
    modest = ODO.with_build(
        skills=tuple(Skill(name=f"Skill {n}") for n in range(6)),
        carried=(*ODO.build.carried, *(Item(name=f"Item {n}") for n in range(5))),
    )
    assert {len(sheet_pages(MARSH.but(rulebook=preset_rulebook(each)), modest, paper)) for each in presets()} == {1}


def test_gm_only_rows_are_left_out_unless_asked_for_but_still_count():
    curse = Trait(
        name="Secret curse",
        bonuses=(StatBonus(to="stat", stat="st"), SituationBonus(to="reaction", situation="Secret dread")),
        weapons=(JAB.but(id="fangs"),),
    )
    hidden = ODO.with_build(
        traits=(Trait(name="Secret box", container=True, gm_only=True, children=(curse,)),),
        stored=(Item(name="Secret ring", gm_only=True),),
        notes=(Note(notes="Secret heir", gm_only=True),),
    )
    for_player, for_gm = (text_of(*sheet_pages(MARSH, hidden, A4, secrets)) for secrets in (False, True))
    assert "Secret" not in for_player
    assert "ST|13" in for_player
    assert for_gm.count("Secret") == 6


def test_a_gm_only_traits_rules_change_nothing_on_the_players_sheet():
    badge = {"do": "badge", "id": "doom", "label": "Doomed", "when": "current.hp < 3"}
    rule = Rule(id="curse", name="Curse", audience=Audience(kind="trait", name="Curse"), effects=[badge])
    campaign = MARSH.but(rulebook=MARSH.rulebook.but(rules=(*MARSH.rulebook.rules, rule)))
    secrets = tuple(Trait(name=name, gm_only=True) for name in ("Unkillable 2", "Supernatural Durability", "Curse"))
    cursed = ODO.with_build(traits=(*ODO.build.traits, *secrets))
    plain = text_of(*sheet_pages(MARSH, ODO, A4, False))
    assert text_of(*sheet_pages(campaign, cursed, A4, False)) == plain
    assert "Curse" in text_of(*sheet_pages(campaign, cursed, A4, True))


def test_what_is_inside_a_gm_only_modifier_is_left_out():
    bonuses = (
        SituationBonus(to="reaction", situation="secret dread"),
        ArmorBonus(to="dr", locations=("torso",), amount=2, against="secret fire"),
    )
    runes = ItemModifier(gm_only=True, container=True, children=(ItemModifier(name="secret rune", bonuses=bonuses),))
    wearer = ODO.with_build(carried=(Item(name="Cloak", modifiers=(runes,)),))
    assert [text_of(*sheet_pages(MARSH, wearer, A4, secrets)).count("secret") for secrets in (False, True)] == [0, 3]


@given(
    counts=st.tuples(*[st.integers(0, 70)] * 3),
    words=st.integers(0, 1500),
    paper=st.sampled_from([A4, LETTER]),
)
def test_no_row_is_lost_doubled_split_or_off_the_paper(counts, words, paper):
    skills, spells, items = (range(count) for count in counts)
    character = ODO.with_build(
        skills=tuple(Skill(name=f"#skill{n}", notes="long " * (n % 40) + f"@skill{n}") for n in skills),
        spells=tuple(Spell(name=f"#spell{n}", duration="a long while " * 5, notes=f"@spell{n}") for n in spells),
        stored=tuple(Item(name=f"#item{n} " + "W" * n, notes=f"@item{n}") for n in items),
        notes=(Note(notes=" ".join(f"%word{n}" for n in range(words))),),
    )
    pages = [Reader(page).printed for page in sheet_pages(MARSH, character, paper)]
    texts = [" ".join(each.text for each in page) for page in pages]
    assert len(re.findall(r"#\w+", " ".join(texts))) == sum(counts)
    assert re.findall(r"%word(\d+)", " ".join(texts)) == list(map(str, range(words)))
    for number, (page, text) in enumerate(zip(pages, texts, strict=True), 1):
        assert re.findall(r"#(\w+)", text) == re.findall(r"@(\w+)", text)
        assert f"Page {number} of {len(pages)}" in text
        assert ODO.name in text
        assert all(each.right <= paper.width() - MARGIN + 1 and each.y <= paper.height() - MARGIN + 2 for each in page)


@pytest.mark.parametrize("size", [1, 12])
def test_the_party_summary_is_one_page(size):
    skills = tuple(Skill(name=f"Knack number {n}", points=n) for n in range(1, 25))
    party = [ODO.but(id=str(n), name=f"Hero {n}").with_build(skills=(*ODO.build.skills, *skills)) for n in range(size)]
    (page,) = summary_pages(MARSH.but(rulebook=preset_rulebook("all")), party, LETTER)
    assert f"Hero {size - 1}|12|12|10|10" in text_of(page)
    assert text_of(page).count("Boar Spear (jab)-14") == size


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("letter", (612, 792))])
def test_a_pdf_has_a_page_for_each_character_on_the_paper_asked_for(tmp_path, paper, size):
    write_pdf(sheets(MARSH, [ODO, ODO], False), "Odo", tmp_path / "out.pdf", paper)
    boxes = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", (tmp_path / "out.pdf").read_bytes())
    assert [tuple(map(int, box)) for box in boxes] == [size, size]


@pytest.mark.parametrize(
    ("name", "paper", "reason"), [("missing/out.pdf", "a4", "out.pdf was not saved"), ("out.pdf", "A9", "A9")]
)
def test_a_pdf_that_cannot_be_written_says_why(tmp_path, name, paper, reason):
    with pytest.raises(DeskError, match=reason):
        write_pdf(sheets(MARSH, [ODO], False), "Odo", tmp_path / name, paper)
    assert not list(tmp_path.iterdir())


def test_a_pdf_needs_neither_a_window_nor_a_display(tmp_path):
    script = (
        "import pathlib\n"
        "from gurps_desk.qt.printing.pdf import Campaign, handout, write_pdf\n"
        "write_pdf(handout(Campaign(name='Marsh'), False), 'Marsh', pathlib.Path('out.pdf'), 'a4')"
    )
    bare = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=bare, check=True)
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")


def test_the_summary_gives_one_use_of_each_weapon_and_always_a_ranged_one():
    spears = [
        Item(name=f"Pike {n}", weapons=(JAB.but(id=f"a{n}", fixed_level=15), JAB.but(id=f"b{n}", fixed_level=14)))
        for n in range(3)
    ]
    sling = Item(name="Sling", weapons=(Weapon(ranged=True, fixed_level=9, damage=Damage(dice="1d", type="pi")),))
    text = text_of(*summary_pages(MARSH, [ODO.with_build(carried=(*spears, sling))], A4)).replace("|", " ")
    assert re.findall(r"(Pike \d|Sling)[^;]*?-(\d+),", text) == [("Pike 0", "15"), ("Sling", "9"), ("Pike 1", "15")]


def test_armor_that_is_weak_against_a_kind_of_damage_says_so_of_pd_and_dr():
    mail = ODO.with_build(carried=(starter_row(Item, "Chainmail Shirt", "3e"),))
    text = text_of(*sheet_pages(MARSH.but(rulebook=Rulebook(edition="3e")), mail, A4))
    assert "PD 1 and DR 2 against impaling" in text


@pytest.mark.parametrize(("edition", "printed"), [("3e", True), ("4e", False)])
def test_passive_defense_is_printed_only_where_it_counts(edition, printed):
    mail = ODO.with_build(carried=(starter_row(Item, "Chainmail Shirt", "3e"),))
    campaign = MARSH.but(rulebook=Rulebook(edition=edition))
    pages = (sheet_pages(campaign, mail, A4), summary_pages(campaign, [mail], A4))
    assert ["PD" in text_of(*each) for each in pages] == [printed, printed]


def test_an_item_edited_to_hold_less_than_was_used_prints_as_empty():
    flask = Item(name="Flask", max_uses=3)
    owner = ODO.with_build(carried=(flask,)).with_state(uses_spent={flask.id: 8})
    assert "0 of 3 uses left" in text_of(*sheet_pages(MARSH, owner, A4))
