"""Checking a block's text against the finished sheet, independently of how it was parsed.

Each figure of a piece must appear on the sheet, in that piece's field, unless one of the exceptions listed here
applies. So unforeseen wording tends to raise a doubt.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, partial
from itertools import cycle

from gurps_desk.core.numbers import number_text
from gurps_desk.core.text import normalize
from gurps_desk.rules.derived.armor_layers import layers_of
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.weapon_notation import leading_number
from gurps_desk.storage.stat_block.block import FIGURES, StatBlock, figure_value
from gurps_desk.storage.stat_block.building.computed_stats import stat_block_figures
from gurps_desk.storage.stat_block.building.stated_figures import StatedFigure, figure_texts, figures_in
from gurps_desk.storage.stat_block.parsing.armor import PLACES, bane_in, places_in
from gurps_desk.storage.stat_block.parsing.attack_rows import row_for_attack
from gurps_desk.storage.stat_block.parsing.attacks import REACH, distances_in_yards, parse_attack, split_off_effects
from gurps_desk.storage.stat_block.parsing.gear import fields_for_name, is_armor, is_shield, item_from
from gurps_desk.storage.stat_block.parsing.labelled_stats import LABELS
from gurps_desk.storage.stat_block.parsing.traits_and_skills import is_known_trait, parse_level, split_detail
from gurps_desk.storage.stat_block.reading.pieces import Piece

_CONDITIONAL = re.compile(
    r"\b(?:if|when\w*|while|unless|during|once|after|until|vs|versus|against|effective\w*|retreat\w*|all-out|sprint\w*"
    r"|air|water|ground|fl(?:y|ight|ying)|swim\w*|tunnel\w*|burrow\w*|climb\w*|runn?\w*|enhanced|mounted|grappl\w+)\b",
    re.IGNORECASE,
)
_ABOUT_OTHERS = re.compile(
    r"\b(?:would|often|some(?! of)|some\w+|others?|variants?|versions?|leaders?|individuals?|specimens?|females"
    r"|\w{3,}(?:er|est) (?:ones|\w+s have)|add|raise|increase|reduce|replace|victims?|targets?|foes?"
    r"|anyone|counts? as)\b",
    re.IGNORECASE,
)
_COUNTED = re.compile(
    r"(?:(?:-| to | or )\d+)?(?:\+|st|nd|rd|th|['\"°]|x\b|/(?:day|sec|turn)"
    r"|[ -]?(?:FP|HP|ST|DX|IQ|HT)\b|[ -](?!(?:or|and|to|for|with|in|on|at|damage|dmg|points?"
    r"|cut\w*|imp\w*|cr\w*|pi|pierc\w*|burn\w*|tox\w*|cor\w*|fat\w*)\b)[a-z]{2,})"
)
"""What follows a count, a time or a distance, as in `10 arrows` and `1d seconds`."""
_FOLLOW_UP = re.compile(r"(?:follow-?up|linked|plus|side effect|cyclic|[a-z)] \+ )(?:(?!\. ).)*$", re.IGNORECASE)
_PROTECTION = ("dr", "pd", "db")
_DEFENSES = ("dodge", "parry", "block")
_OF_A_WEAPON = ("reach", "accuracy", "range", "rate_of_fire", "shots", "parry", "block", "level")
_NEVER_NEEDED = ("height", "weight", "basic_lift")


def attacks_for(text: str, sheet: Sheet) -> list[Attack]:
    """The sheet's attacks that were built from one printed attack."""
    name = normalize(row_for_attack(parse_attack(text), sheet.rulebook.edition).name)
    return [attack for attack in sheet.attacks if normalize(attack.owner.name) == name]


class SheetCheck:
    def __init__(self, block: StatBlock, sheet: Sheet) -> None:
        self._block, self._sheet, self._figures = block, sheet, stat_block_figures(sheet)
        self._shown = cache(self._on_sheet)
        self._built = cache(partial(attacks_for, sheet=sheet))

    def doubt(self, piece: Piece) -> str:
        """Why the sheet may not match the piece. Empty if the sheet accounts for every figure of the piece."""
        if piece.field in FIGURES and (differs := self._figure_doubt(piece.field, piece.text)):
            return differs
        if piece.field == "traits" and (key := self._stat_named_by(piece.text)):
            return f"It may change {FIGURES[key]}, but is only kept by name."
        if piece.field == "skills" and (meant := self._intended_skill(piece.text)):
            return f"It may be meant for {meant}, which is used at default."
        if piece.field == "gear" and "dr" not in self._block.figures:
            item = item_from(piece.text, self._sheet.rulebook.edition)
            if is_armor(item.name) and not item.bonuses:
                return f"No DR was found for {item.name}, so it gives none. Add it, as in {item.name} (DR 2, torso)."
        if piece.field == "gear" and self._lacks_its_attack(piece.text):
            return "It is named for a weapon skill, but no damage was found for it, so it is no attack."
        if missing := next(self._missing_figures(piece), None):
            return f"The sheet does not show {missing.quoted}."
        return self._reach_doubt(distances_in_yards(piece.text)) if piece.field == "attacks" else ""

    def _lacks_its_attack(self, entry: str) -> bool:
        name, sheet = normalize(split_detail(entry)[0]), self._sheet
        skilled = any(normalize(each.name) == name and "Combat" in each.tags for each in sheet.build.skills)
        armed = any(name in normalize(f"{each.name} {each.skill_name}") for each in sheet.attacks)
        return skilled and not (armed or is_shield(entry))

    def _reach_doubt(self, text: str) -> str:
        """A doubt, unless each printed reach is on the weapon mode that deals the damage printed beside it."""
        reaches = [each.replace(" ", "").upper() for each in re.findall(rf"\b{REACH}", text, re.IGNORECASE)]
        damages, built = [damage for _, damage in parse_attack(text).damages], self._built(text)
        if len(set(reaches)) > 1 and len(reaches) != len(damages):
            return "It is not clear which damage each reach is for."
        for damage, reach in zip(damages, cycle(reaches)):
            uses = [each.weapon for each in built if each.weapon.damage.dice == damage.dice]
            uses = [each for each in uses if damage.type in ("", each.damage.type)]
            if all(each.reach != reach for each in uses):
                return f"The sheet does not show Reach {reach} for {f'{damage.dice} {damage.type}'.strip()}."
        return ""

    def _missing_figures(self, piece: Piece) -> Iterator[StatedFigure]:
        match piece.field:
            case "attacks":
                shown, text = list(map(_statistics, self._built(piece.text))), split_off_effects(piece.text)[0]
                stated = figures_in(distances_in_yards(text).replace(parse_attack(text).name, "Attack", 1))
                return (each for each in stated if not self._accounted_in_attack(each, shown))
            case "skills" | "spells":
                return (each for each in figures_in(piece.text) if not self._accounted_in_skill(each, piece.text))
            case "traits" | "gear":
                # Their other figures are a level, a quantity or a detail, which the row keeps.
                stated = (each for each in figures_in(piece.text) if each.label in _PROTECTION)
                return (each for each in stated if not self._accounted_in_row(each, piece.field))
            case "notes" if not piece.said:
                return (each for each in figures_in(piece.text) if not self._accounted_in_prose(each))
        return (each for each in figures_in(piece.said) if not self._accounted_in_remark(each, piece))

    def _figure_doubt(self, key: str, text: str) -> str:
        if key in ("dr", "pd"):
            if bane_in(text) and not any(layer.bane for layer in layers_of(self._sheet)):
                return "Its remark is not applied."
            if {*places_in(normalize(text))} & {"wing", "tail", "fin"} and not re.search("except|but", text):
                return "The NPC has a humanoid body, so DR on wings, tail or fins is not applied."
            missing = figure_texts(re.sub(r"\(.*?\)", "", text)) - self._shown(key) - {"0"}
            return f"The sheet has no {FIGURES[key]} of {min(missing)}." if missing else ""
        if key in (*_NEVER_NEEDED, "damage") or key not in self._figures or not text[:1].isdecimal():
            return ""
        stated = number_text(leading_number(text) if key in _DEFENSES else figure_value(key, text))
        return "" if stated in self._shown(key) else f"The sheet shows {FIGURES[key]} {self._figures[key]}."

    def _on_sheet(self, key: str, words: str = "") -> set[str]:
        """What the sheet has for a statistic. The words may name a place or a weapon."""
        sheet, kinds = self._sheet, places_in(normalize(words))
        places = [place for place in sheet.hit_locations if place.kind in kinds or not kinds]
        match key:
            case "dr":
                # A skull's own DR goes without saying, unless the skull is named.
                totals = [
                    dr.whole - (0 if kinds else place.location.dr)
                    for place in places
                    for dr in (place.usual_dr, place.dr("cr"), place.dr("pi"))
                ]
                layers = [each.amount for layer in layers_of(sheet) for each in layer.points]
                special = [dr - place.location.dr for place in places for dr in place.special_dr.values()]
                return figure_texts(*totals, *special, *(() if kinds else layers))
            case "pd":
                return figure_texts(sheet.shield, *(place.pd for place in places))
            case "db":
                return figure_texts(sheet.shield)
            case "dodge" | "parry" | "block":
                named = [
                    each for each in sheet.attacks if {*normalize(each.name).split()} & {*normalize(words).split()}
                ]
                found = [sheet.dodge()] if key == "dodge" else [getattr(each, key) for each in named or sheet.attacks]
                return figure_texts(*(each.whole + more for each in found if each for more in (0, sheet.shield.whole)))
            case "basic_move":
                return figure_texts(sheet.score(key), sheet.move())
            case "level":
                rows = (*sheet.build.skills, *sheet.build.spells)
                return figure_texts(*(each.level for each in sheet.attacks), *map(sheet.skills.level, rows))
            case "damage":
                return figure_texts(self._figures[key], *(each.damage for each in sheet.attacks))
        return figure_texts(self._figures.get(key, ""))

    def _accounted_in_remark(self, figure: StatedFigure, piece: Piece) -> bool:
        """Whether a figure in brackets after a statistic is accounted for, as in `Dodge 9 (11 with shield)`."""
        key, aside = piece.field, figure.aside
        if not aside or key in (*_NEVER_NEEDED, "notes", "", "damage") or figure.is_dice:
            return True
        if figure.text in self._shown(figure.label if figure.label in _PROTECTION else key, aside * (key == "parry")):
            return True
        if key in ("st", "dx", "iq", "ht"):
            # A cost in points, thrust and swing, or what holds for some uses only.
            return not aside.isdecimal() or aside.endswith("0")
        return bool(_CONDITIONAL.search(aside) or figure.is_for_other_rules or re.fullmatch(r"x ?\d|-\d+|0", aside))

    def _accounted_in_attack(self, figure: StatedFigure, shown: list[dict[str, set[str]]]) -> bool:
        if figure.label in _OF_A_WEAPON and not (figure.is_dice or figure.is_modifier):
            if figure.label in _DEFENSES:
                return figure.text in self._shown(figure.label) | {"0"}
            return any(figure.text in each[figure.label] for each in shown)
        if any(figure.text in texts for each in shown for texts in each.values()) and figure.label not in _PROTECTION:
            return True
        # The rest is in the attack's note, which is played or shown when it is used.
        if figure.is_for_other_rules or _FOLLOW_UP.search(figure.before):
            return True
        if _COUNTED.match(figure.after) and not figure.label:
            return True
        if figure.is_dice:
            return False
        of_its_effect = figure.is_modifier or figure.label in ("st", "ht", "will", "sm")
        somewhere = figure.aside and re.match(r" in [a-z]", figure.after)
        of_its_owner = figure.label and self._accounted_in_prose(figure)
        return bool(of_its_effect or somewhere or of_its_owner or _CONDITIONAL.search(figure.aside))

    def _accounted_in_skill(self, figure: StatedFigure, entry: str) -> bool:
        """Whether a figure in a skill is accounted for. A second level matters only if an attack uses the skill."""
        name, level, remark = parse_level(entry) or ("", 0, "")
        if figure.text == str(level) or figure.is_modifier:
            return figure.is_modifier or figure.text in self._shown("level")
        fights = any(normalize(each.skill_name) == normalize(split_detail(name)[0]) for each in self._sheet.attacks)
        if figure.label in _DEFENSES:
            return figure.text in self._shown(figure.label)
        return not (fights and figure.text in remark) or bool(_CONDITIONAL.search(remark))

    def _accounted_in_row(self, figure: StatedFigure, field: str) -> bool:
        """Whether a row's DR, PD or DB is accounted for. A printed total overrides it, and a shield's DR is ignored."""
        covered = figure.label in self._block.figures or (field == "gear" and "shield" in figure.sentence.lower())
        return (covered and figure.label != "db") or figure.text in self._shown(figure.label) | self._shown_split()

    def _shown_split(self) -> set[str]:
        return figure_texts(*(sum(each.amount for each in layer.points) for layer in layers_of(self._sheet)))

    def _accounted_in_prose(self, figure: StatedFigure) -> bool:
        key, of_others = figure.label, bool(_ABOUT_OTHERS.search(figure.sentence))
        if key in _PROTECTION:
            return self._accounted_in_protection(figure) or (of_others and key in self._block.figures)
        if figure.is_dice:
            known = figure.text in self._shown("damage") or _COUNTED.match(figure.after)
            at_times = of_others or figure.is_for_other_rules or _CONDITIONAL.search(figure.sentence)
            return bool(known or (at_times and self._block.attacks))
        if figure.is_modifier or key in _NEVER_NEEDED:
            return True
        if key in FIGURES or key == "basic_move":
            # Beside the figure that the block states, another is for other times or other creatures.
            other = key not in (*_DEFENSES, "move") or of_others or bool(_CONDITIONAL.search(figure.sentence))
            stated = key.replace("basic_move", "move") in self._block.figures
            return (other and stated) or figure.text in self._shown(key)
        if key == "level" or re.search(r"(?:[a-z)]-|\bat )$", figure.before):
            at_times = of_others or _CONDITIONAL.search(figure.sentence) or _COUNTED.match(figure.after)
            return bool(at_times) or figure.text in self._shown("level") or len(figure.text) != 2
        return of_others or not figure.after.startswith(" points of")

    def _accounted_in_protection(self, figure: StatedFigure) -> bool:
        before = re.search(rf"{PLACES}[\w ]{{0,20}}$", figure.before, re.IGNORECASE)
        if placed := before or re.match(rf"\*? (?:\(|(?:on|over|for) (?:\w+ )?){PLACES}", figure.after, re.IGNORECASE):
            return figure.text in self._shown(figure.label, placed[0])
        stated = figure.label == "dr" and "dr" in self._block.figures and figure.text.isdecimal()
        # Less than the stated total is a part of it.
        return figure.text in self._shown(figure.label) or (stated and int(figure.text) < int(self._figures["dr"]))

    def _intended_skill(self, skill: str) -> str:
        """The untrained weapon skill that `skill` may be a misspelling of. Empty if there is none."""
        by_skill = {each.skill_name for each in self._sheet.attacks if not each.weapon.fixed_level}
        lacking = sorted(name for name in by_skill if not self._sheet.skill_named(name, trained=True))
        name = split_detail((parse_level(skill) or [skill])[0])[0]
        return "" if fields_for_name(name) else next(iter(get_close_matches(name, lacking, 1, 0.7)), "")

    def _stat_named_by(self, trait: str) -> str:
        """The key of a statistic that an unknown trait names and the block does not state. Empty if there is none."""
        unstated = () if is_known_trait(trait) else FIGURES.keys() - {*self._block.figures, *_NEVER_NEEDED, "damage"}
        name = split_detail(trait)[0]
        return next((key for key in FIGURES if key in unstated and _names_stat(key, name)), "")


def _names_stat(key: str, name: str) -> bool:
    return len(name.split()) <= 5 and bool(re.search(rf"\b(?:{LABELS[key]})\b", name))


def _statistics(attack: Attack) -> dict[str, set[str]]:
    weapon, parts = attack.weapon, attack.special.payloads
    shown = {
        "level": attack.level,
        "damage": f"{attack.damage_text} {weapon.damage.dice}",
        "reach": weapon.reach,
        "accuracy": weapon.accuracy,
        "range": f"{weapon.range} {attack.range_text}",
        "rate_of_fire": weapon.rate_of_fire,
        "shots": weapon.shots,
        "parry": attack.parry,
        "block": attack.block,
        "others": f"{weapon.bulk} {weapon.recoil} {weapon.strength} {weapon.snap_shot}",
        "effects": " ".join(f"{part.dice}; {part.dice_if_resisted};" for part in parts),
    }
    return {key: figure_texts(each) for key, each in shown.items()}
