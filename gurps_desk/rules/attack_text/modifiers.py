"""Reading a trait's modifiers as parts of its attack. A modifier is understood only if all of its words are."""

import re
from dataclasses import dataclass, field
from typing import Any

from gurps_desk.core.numbers import parse_number
from gurps_desk.model.payload import Payload
from gurps_desk.model.rows import Row, Trait
from gurps_desk.model.tree import active_modifiers
from gurps_desk.model.weapon import Weapon
from gurps_desk.rules.attack_text import words

_KIND = re.compile(rf"(affliction|binding)\b|innate attack|{words.TYPE} attack\b")
KIND_ALONE = re.compile(rf"(?:{_KIND.pattern})(?: ?\({words.TYPE}\))?(?: (?:{words.DICE}|\d+))?\.?")
"""Matches notes that only give a renamed trait's original name, such as `Toxic Attack 1d`."""
_EFFECTS = re.compile(r"(?:attribute penalty|(?:negated )?(?:dis)?advantage|incapacitation|irritant)\b\W*")
_NOT_EFFECTS = re.compile(
    r"accessibility|requires|nuisance|takes|costs|limited|extended|reduced|fixed|onset|cyclic|sense-based|\w+ agent"
    r"|environmental|persistent|homing|guided|unreliable|preparation|trigger|secondary|area|cone|malediction|jet"
    r"|emanation|armor divisor|rapid fire|accurate|inaccurate|increased"
)
"""Modifiers that say when or how an affliction strikes, not what it does, so its effect stays the default stun."""
_RECHARGES = (
    rf"(?:requires |takes )?{words.SPAN} recharge",
    rf"(?:takes )?recharge\W*{words.SPAN}",
    rf"(?:^|(?<=\. ))(?:usable )?once every {words.SPAN}(?=\.|$)",
)
_PRECEDENCE = ("aura", "malediction", "cone", "area", "explosion", "jet")


def modifier_names(modifier: Row) -> list[str]:
    """The modifiers that one row lists, split at semicolons outside brackets."""
    return [each.strip() for each in re.findall(r"(?:\([^()]*\)|[^;])+", modifier.name) if each.strip()]


def owner_kind(row: Row) -> str:
    """`affliction`, `binding` or `innate` for a trait that is an attack in itself."""
    if not isinstance(row, Trait) or row.container:
        return ""
    found = _KIND.match(words.plain(row.name)) or KIND_ALONE.fullmatch(words.plain(row.notes))
    return (found[1] or "innate") if found else ""


@dataclass
class ModifierReader:
    """Gathers the fields of a `Special`."""

    owner: Row
    weapon: Weapon
    fields: dict[str, Any] = field(default_factory=dict)
    main: dict[str, Any] = field(default_factory=dict)
    """The fields of the main payload."""
    others: list[Payload] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)
    """The unread modifiers that may say what an affliction does, in the sheet's words."""

    @property
    def _has_dice(self) -> bool:
        damage = self.weapon.damage
        return bool(damage.dice or damage.dice_per_level or damage.muscle != "none")

    def read_modifiers(self) -> None:
        for modifier in active_modifiers(self.owner) if isinstance(self.owner, Trait) else ():
            notes = words.plain(modifier.notes)
            for written in modifier_names(modifier):
                name = words.plain(written)
                # GCS changes a weapon's figures by a modifier's own bonuses.
                in_bonuses = any(each.to == "weapon" for each in modifier.bonuses) and words.IN_THE_FIGURES.match(name)
                if in_bonuses or self._read_modifier(name, notes, getattr(modifier, "levels", 0)):
                    continue
                self.unread.append(written + (f" ({modifier.notes})" if modifier.notes else ""))
                if not _NOT_EFFECTS.match(name):
                    effect = re.sub(rf"^{_EFFECTS.pattern}", "", " ".join(written.split()), flags=re.IGNORECASE)
                    self.effects.append(written if name.startswith("negated") else effect or modifier.notes or written)

    def _read_delivery(self, text: str, level: int = 0) -> None:
        """Set the delivery and size that `text` names. An attack has one delivery, so a second is left to the GM."""
        for delivery in (each for each in _PRECEDENCE if words.holds(text, words.DELIVERIES[each])):
            before = self.fields.get("delivery", delivery)
            kept, dropped = sorted((before, delivery), key=_PRECEDENCE.index)
            if kept != dropped:
                self.unread.append(f"{dropped.capitalize()}, as well as {kept}")
            if kept == delivery:
                yards = [parse_number(each) for each in re.findall(words.YARDS, text) if delivery in ("area", "cone")]
                by_level = {"area": 2 ** min(level, 20) if level else 0, "cone": level, "malediction": level}
                known = self.fields.get("size", 0) if before == delivery else 0
                # Of a cone's width and length, the width is the less.
                size = min(yards) if yards else by_level.get(delivery) or known or int(delivery == "malediction")
                self.fields |= {"delivery": delivery, "size": size}

    def _read_modifier(self, name: str, notes: str, levels: int) -> bool:
        """Read one modifier, and return whether it was understood."""
        text, written = f"{name} ; {notes}", re.search(r"(?<![\w+/.-])\d{1,3}(?![\d%])", name)
        level = max(0, int(levels)) or (int(written[0]) if written else 0)
        if re.match(rf"(?:{'|'.join(words.DELIVERIES.values())})\b", name):
            return self._read_delivery_modifier(name, notes, level)
        if re.match(rf"{words.FOLLOW_UP}|link\b", name):
            return not words.holds(text, words.CONDITIONAL)
        found = re.fullmatch(rf"({'|'.join(words.BINDINGS)})(\W+only on smaller targets\W*)?", name)
        if found and (owner_kind(self.owner) == "binding" or not self._has_dice):
            condition = words.BINDINGS[found[1]]
            self.others.append(
                Payload(part="linked", condition=condition, tags=("only on smaller",) if found[2] else ())
            )
            return True
        if name.startswith("cosmic") or re.match(rf"(?:{words.HANDLING_MARKS}|{words.NO_ROLL})\b", name):
            return self._read_handling(text if name.startswith("cosmic") else name) and not words.holds(
                notes, words.CONDITIONAL
            )
        if words.IN_THE_FIGURES.match(name):
            return self._is_in_the_figures(name, text) and not words.holds(text, words.CONDITIONAL)
        return self._read_effect(name, notes, level) or self._read_cost(name, text, level)

    def _read_delivery_modifier(self, name: str, notes: str, level: int) -> bool:
        head = re.split(r"[,:(]", name)[0]
        yards = [f"{each} yards" for each in re.findall(words.YARDS, f"{name} ; {notes}")]
        if name.startswith("malediction"):
            self.tags.append("ignores dr")
            level = level or words.malediction_level(f"{name} {notes}")
        self._read_delivery(" ".join((head, *yards)), level)
        rest = re.sub(rf"{words.YARDS}|\b(?:effect|radius|wide|width|long|\d+)\b", "", words.MARKS.sub("", name))
        # Each further level of an explosion changes how its damage falls off.
        steeper = words.holds(head, words.DELIVERIES["explosion"]) and level > 1
        return not (steeper or words.says_more(rest) or words.holds(notes, words.CONDITIONAL))

    def _read_handling(self, text: str) -> bool:
        if words.holds(text, words.CONDITIONAL):
            return False
        if words.holds(text, words.NO_ROLL):
            self.fields["no_roll"] = True
        self.tags += words.handling_tags(text)
        rest = re.sub(rf"\bcosmic\b|{words.NO_ROLL}", "", words.MARKS.sub("", text))
        return not words.says_more(rest) and text != "cosmic ; "

    def _is_in_the_figures(self, name: str, text: str) -> bool:
        """Whether the weapon's statistics include the modifier. Not if one it should change is still the default."""
        weapon = self.weapon
        unchanged = {
            "armor divisor": weapon.damage.armor_divisor == 1,
            "(?:in)?accurate": weapon.ranged and weapon.accuracy.strip() == "3",
            "rapid fire": weapon.rate_of_fire.strip() in ("", "1"),
            "extra recoil": weapon.recoil.strip() in ("", "1"),
            "range|1/2 ?d": weapon.ranged and weapon.range.strip() in ("", "10/100"),
            "damage(?! type)": not self.owner.weapons,
        }
        if name.startswith("melee attack"):
            return not words.holds(text, "destructive parry|dual") and (
                bool(self.owner.weapons) or not words.holds(text, "st-based")
            )
        return not any(is_so and words.holds(name, figure) for figure, is_so in unchanged.items())

    def _read_effect(self, name: str, notes: str, level: int) -> bool:
        text, afflicts = f"{name} ; {notes}", owner_kind(self.owner) == "affliction"
        if name.startswith("side effect"):
            said = text.removeprefix("side effect")
            resistance, rest = words.take_resistance(said)
            if found := re.search(r"\(permanent\)", rest):
                resistance, rest = resistance | {"permanent": True}, words.without(rest, found)
            condition = words.condition_in(rest) or ("" if words.says_more(rest) else "stunned")
            label = condition or (notes or name.removeprefix("side effect")).strip(" ,:()")
            self.others.append(Payload(part="side_effect", condition=label, resisted_by="ht").but(**resistance))
            return bool(condition) and words.is_only_a_condition(re.sub(r"\broll(?: vs\.?)?", "", rest))
        if name.startswith("cyclic"):
            cycles, rest = words.take_cycles(text)
            self.main |= cycles
            return bool(cycles) and not words.says_more(re.sub("resistible|cyclic", "", rest))
        if name.startswith("resistible"):
            written, rest = words.take_resistance(text)
            by_level = {"resisted_by": "ht", "resist_modifier": None, "level": level} if level else {}
            based_on = {"resisted_by": self.main["resisted_by"]} if "resisted_by" in self.main else {}
            self.main |= written or (by_level and by_level | based_on)
            return bool(written or by_level) and not words.says_more(re.sub(r"resistible|\d", "", rest))
        if found := re.fullmatch(r"based on (ht|will|iq|dx|st|per)\b(.*)|(ht|will)", name):
            if found[1] or (afflicts and "resisted_by" not in self.main):
                self.main["resisted_by"] = found[1] or found[3]
            return not words.says_more(found[2] or "")
        if name.startswith("onset"):
            self.main["onset"] = words.seconds_in(text)
            rest = re.sub(words.SPAN, "", text.removeprefix("onset"), count=1)
            return bool(self.main["onset"]) and not words.says_more(rest.replace("delay", ""))
        if name.startswith("extended duration"):
            return afflicts and self._read_duration(text)
        return afflicts and self._read_condition(name, notes)

    def _read_duration(self, text: str) -> bool:
        """Read Extended Duration, unless the attack is Persistent: it may then extend that, and not the condition."""
        found = re.fullmatch(r"extended duration\W*(?:x ?([1-9]\d{0,3})|([1-9]\d{0,3}) ?x|(permanent))\W*", text)
        if not found or any(words.holds(words.plain(each.name), "persistent") for each in active_modifiers(self.owner)):
            return False
        self.main |= {"permanent": True} if found[3] else {"lasts_times": int(found[1] or found[2])}
        return True

    def _read_condition(self, name: str, notes: str) -> bool:
        """Read an affliction's first condition. Any further one is left to the GM."""
        said = _EFFECTS.sub("", name) or notes
        condition = words.condition_in(said)
        if name.startswith(("negated", "advantage")) or "condition" in self.main:
            return False
        if not (condition and words.is_only_a_condition(said)):
            return False
        self.main["condition"] = condition
        return not words.holds(notes, words.CONDITIONAL)

    def _read_cost(self, name: str, text: str, level: int) -> bool:
        if re.match(r"costs (?:fatigue|\d+ ?fp)", name):
            written = re.search(r"\b(\d{1,3}) ?fp\b", text)
            self.fields["fp_cost"] = int(written[1]) if written else level or 1
            return not words.says_more(re.sub(r"costs|fatigue|fp\b|\d|per (?:use|level)", "", text))
        if name.startswith(("limited use", "takes recharge")):
            rest = self._take_limits(text)
            return rest != text and not words.holds(rest, f"reload|{words.CONDITIONAL}")
        return False

    def _take_limits(self, text: str) -> str:
        if found := re.search(r"(?<![\w-])(once|twice|\d{1,3})(?: uses?| times|x)? ?(?:per |a |/ ?)day\b", text):
            self.fields["uses_a_day"] = words.TIMES.get(found[1]) or int(found[1])
            text = words.without(text, found)
        for pattern in _RECHARGES:
            if found := re.search(pattern, text):
                self.fields["recharge"], text = words.seconds_in(found[0]), words.without(text, found)
        follows = any(re.match(words.FOLLOW_UP, words.plain(each.name)) for each in active_modifiers(self.owner))
        if follows and (found := re.match(r"before [^.]{0,100} (?:can|may) spend (\d{1,3}) ?fp to\b", text)):
            # The words stay, since they go on to say what the FP buy.
            self.fields["fp_cost"] = int(found[1])
        if found := re.search(r"\bcosts (\d{1,3}) ?fp(?: per use)?\b(?! per| ?/)", text):
            self.fields["fp_cost"], text = int(found[1]), words.without(text, found)
        return text
