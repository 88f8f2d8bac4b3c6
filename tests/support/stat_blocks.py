"""Invented stat blocks, in the styles that people paste."""

from gurps_desk.storage.stat_block.building.npc import npc_sheet
from gurps_desk.storage.stat_block.reading.reader import read_stat_block

PROSE = """\
Ferry Guard (62 points)
ST 12 [20]; DX 11 [20]; IQ 10 [0]; HT 11 [10].
Damage 1d-1/1d+2; BL 29 lbs.; HP 13 [2]; Will 11 [5]; Per 12 [10]; FP 11 [0].
Basic Speed 5.50 [0]; Basic Move 5 [0]; Dodge 9; Parry 10 (Spear).
5'10"; 160 lbs.
Advantages: Combat Reflexes [15]; Acute Vision 2 [4]; Friend of Eels [3].
Disadvantages: Bad Temper (9) [-15]; Duty (Ferry Guild; 12 or less) [-10].
Skills: Spear-13 (DX+2) [8]; Brawling (E) DX+1 [2]-12; Boating/TL3 (Unpowered)-11; Fast-Talk-9.
He takes bribes in smoked fish.
"""

GRID = """\
Marsh Lurker
ST: 17 HP: 20 Speed: 6.00
DX: 12 Will: 11 Move: 7
IQ: 4 Per: 13
HT: 12 FP: 14 SM: +1
Dodge: 10 Parry: N/A DR: 3 (Tough Skin)
Bite (14): 1d+2 cutting + follow-up 1d toxic. Reach C, 1.
Spit (12): 1d-1(2) corrosion. Acc 2, Range 5/10.
Traits: Combat Reflexes; High Pain Threshold; Injury Tolerance (No Blood); Night Vision 5.
Skills: Brawling-14; Stealth-13.
Class: Dire Animal.
Notes: The old ones have ST 22 and sulk.
"""

THIRD = """\
Toll Troll
ST 14, DX 11, IQ 8, HT 12/15
Speed 5.75, Move 4
Dodge 5, Parry 7, Block 6
PD 2, DR 3
Advantages: Alertness +2, Strong Will +1, High Pain Threshold
Skills: Broadsword-13, Shield-12, Crossbow-12
Weapons: Broadsword: 2d+1 cut, 1d+1 cr; Crossbow-12, 1d+4 imp, SS 12, Acc 4, 1/2D 280, Max 350
"""

BESTIARY = """\
Dune Hound
ST: 9-11 Speed/Dodge: 9/6 Size: 1
DX: 13 PD/DR: 1/1 Wt: 80 lbs.
IQ: 5 Damage: 1d-2 cut
HT: 12/9 Reach: C
"""


def printed(text):
    return npc_sheet(read_stat_block(text), "4e")


def attacks(sheet):
    return {attack.title: (attack.level.value, attack.damage_text, attack.parry_text) for attack in sheet.attacks}


def dr(sheet, kind, against=""):
    return next(place for place in sheet.hit_locations if place.kind == kind).dr(against).value
