import pytest
from hypothesis import given
from hypothesis import strategies as st

from gurps_desk.model.payload import Payload, Special
from gurps_desk.rules.attack_text import words
from gurps_desk.rules.attack_text.notation import labelled_line, take_special

seconds = st.integers(0, 200_000)
tags = st.lists(st.sampled_from([*sorted(words.TAGS), "sonic"]), max_size=3, unique=True).map(tuple)


@st.composite
def payloads(draw):
    fields = {"part": draw(st.sampled_from(["main", "linked", "follow_up", "side_effect"])), "tags": draw(tags)}
    if fields["part"] != "main" and draw(st.booleans()):
        fields["dice"] = draw(st.sampled_from(["1", "2d-1", "6dx2"]))
        fields["damage_type"] = draw(st.sampled_from(["tox", "burn", "pi+", "pi-", "cr"]))
        fields["by_energy"] = draw(st.booleans())
    if draw(st.booleans()):
        fields["condition"] = draw(st.sampled_from([*words.CONDITIONS, "DX-2, and numb (left arm)"]))
        fields["level"] = draw(st.integers(1, 30))
    if draw(st.booleans()):
        fields["resisted_by"] = draw(st.sampled_from(["ht", "will", "sanity"]))
        fields["resist_modifier"] = draw(st.integers(-9, 4))
        fields["dice_if_resisted"] = draw(st.sampled_from(["", "1d+1"]))
    return Payload(
        armor_divisor=draw(st.sampled_from([1, 2, "1/2"])),
        seconds=draw(seconds),
        onset=draw(seconds),
        lasts_times=draw(st.integers(1, 30)),
        permanent=draw(st.booleans()),
        optional=draw(st.booleans()),
        cycles=draw(st.integers(2, 9)),
        interval=draw(seconds) + 1,
        **fields,
    )


@given(
    st.builds(
        Special,
        delivery=st.sampled_from(["cone", "area", "malediction", "jet"]),
        size=st.sampled_from([0, 3, "5/2"]),
        tags=tags,
        payloads=st.lists(payloads(), max_size=3).map(tuple),
        no_roll=st.booleans(),
        fp_cost=st.integers(0, 9),
        uses_a_day=st.integers(0, 9),
        recharge=seconds,
        reminder=st.just(""),
    )
)
def test_a_line_of_effects_reads_back_whole(special):
    assert take_special(f"Barbed. {labelled_line(special)}") == (special, "Barbed.")


def test_letter_case_and_spaces_do_not_matter():
    special, _ = take_special("ALL EFFECTS:  Cone 5 YD ,Follow-Up 1D Toxic (ht-2 resists)")
    venom = Payload(dice="1d", damage_type="tox", tags=("poison",), resisted_by="ht", resist_modifier=-2)
    assert special == Special(delivery="cone", size=5, payloads=(venom,))


@pytest.mark.parametrize(
    "line", ["fire, the victim sleeps", "folow-up 1d tox", "follow-up 9999999d tox", "blind 0", ""]
)
def test_a_line_is_taken_whole_or_not_at_all(line):
    assert take_special(f"All effects: {line}") == (None, f"All effects: {line}")
