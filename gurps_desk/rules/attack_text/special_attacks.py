"""Reading what is special about an attack from its damage type, usage and notes, and from its owner's modifiers."""

import re

from gurps_desk.core.numbers import parse_number
from gurps_desk.model.payload import Payload, Special
from gurps_desk.model.rows import Item, Row, Spell, Trait
from gurps_desk.model.tree import active_modifiers, leaves
from gurps_desk.model.weapon import Weapon
from gurps_desk.rules.attack_text import words
from gurps_desk.rules.attack_text.modifiers import KIND_ALONE, modifier_names, owner_kind
from gurps_desk.rules.attack_text.notation import take_special
from gurps_desk.rules.attack_text.notes import LONGEST_NOTES, NotesReader


def special_of(owner: Row, weapon: Weapon) -> Special:
    """The attack's special effects, as set by hand or else as parsed from the sheet's text."""
    if weapon.special is None:
        return _listed_in(weapon.notes) or _SpecialReader(owner, weapon).read()
    secret = (each.name for each in active_modifiers(owner) if each not in _open_modifiers(owner))
    return weapon.special.but(reminder="; ".join(filter(None, (weapon.special.reminder, *secret))))


def special_without_secrets(owner: Row, weapon: Weapon) -> Special:
    """The special that a manual correction starts from. Players can see corrections, so it omits GM-only modifiers."""
    known = owner.but(modifiers=_open_modifiers(owner)) if active_modifiers(owner) else owner
    return weapon.special or special_of(known, weapon)


def _listed_in(notes: str) -> Special | None:
    """The special from notes that end in an `All effects:` line. The text before the line is left to the GM."""
    special, before = take_special(notes) if len(notes) <= LONGEST_NOTES else (None, "")
    reminder = re.sub(rf"(?i)^{words.FOLLOW_UP} to [\w ]+", "", before).strip(" .")
    return special and special.but(reminder=reminder)


def _open_modifiers(row: Row) -> tuple[Row, ...]:
    modifiers = leaves(row.modifiers, lambda each: not each.gm_only) if isinstance(row, Trait | Item) else ()
    return tuple(modifiers)


def _notes_on_its_attack(row: Row) -> str:
    """The row's notes if they describe its attack: it is a trait with one attack, or they start with `Follow-up`."""
    one_attack = isinstance(row, Trait) and len(row.weapons) <= 1 and not KIND_ALONE.fullmatch(words.plain(row.notes))
    return row.notes if one_attack or re.match(words.FOLLOW_UP, words.plain(row.notes[:20])) else ""


class _SpecialReader(NotesReader):
    def read(self) -> Special:
        owner, weapon = self.owner, self.weapon
        kind, name = words.plain(weapon.damage.type), words.plain(owner.name)
        self._read_damage_type(kind)
        if kind in ("ctrl", "control") and words.holds(words.plain(weapon.usage), "grapple"):
            self.tags.append("grapples")
        if "resist" in name:
            self.main |= words.take_resistance(name.partition("(")[2])[0]
        self._read_delivery(words.plain(f"{weapon.usage} {weapon.rate_of_fire} {weapon.accuracy}"))
        self.read_modifiers()
        notes_unread = [
            each for each in (weapon.notes, _notes_on_its_attack(owner)) if each and not self.read_notes(each)
        ]
        self.unread += notes_unread
        if not (self._has_dice or _notes_on_its_attack(owner) or isinstance(owner, Trait)) and owner.notes.strip():
            self.unread.append(owner.notes)
        if weapon.damage.fragments:
            self._read_fragments(weapon.damage.fragments)
        self._apply_trait_defaults(bool(notes_unread))
        self._apply_contact_agent()
        blank = kind == "special" or (not kind and not self._has_dice and owner_kind(owner) == "innate")
        if blank and not (self.main or self.others or self.unread):
            self.unread.append("Its effect")
        names = self._names
        nature = words.nature_tags(names) + (["magic"] if isinstance(owner, Spell) else [])
        element = words.element_tags(f"{kind} ; {names}", "" if self.main.get("condition") else words.type_named(kind))
        beam = ["tight-beam"] if "fire" in element and words.holds(names, "laser") else []
        if "incendiary" in self.tags and words.type_named(kind) != "burn":
            self.others.append(self._payload("linked", "", dice="1", damage_type="burn"))
        main = [Payload(part="main", **self.main)] if self.main else []
        return Special(
            **self.fields,
            tags=tuple(dict.fromkeys((*element, *nature, *beam, *self.tags))),
            payloads=(*main, *dict.fromkeys(self.others)),
            reminder="; ".join(dict.fromkeys(" ".join(each.split()).rstrip(".") for each in self.unread)),
        )

    @property
    def _names(self) -> str:
        """The names of the row, usage and modifiers, without qualifiers such as `Accessibility, Not in fire`."""
        modifiers = (words.plain(name) for each in active_modifiers(self.owner) for name in modifier_names(each))
        heads = (re.split(r"[,:(]", re.sub(r"^(?:hazard|power modifier)\W+", "", each))[0] for each in modifiers)
        said = (each for each in heads if not words.holds(each, f"requires|no|non|anti|{words.CONDITIONAL}"))
        return " ; ".join((words.plain(self.owner.name), words.plain(self.weapon.usage), *said))

    def _apply_contact_agent(self) -> None:
        """Apply Contact Agent, which gets past armor as a cloud or a spray, and otherwise needs bare skin (B111)."""
        if "contact" not in self.tags:
            return
        if self.fields.get("delivery") in ("area", "cone"):
            self.tags.append("ignores dr")
        else:
            self.unread.append("Contact Agent: it must touch bare skin")

    def _read_fragments(self, written: str) -> None:
        """Read the fragmentation field. Some sheets keep a follow-up there, and say so in the notes."""
        damage, explodes = words.fragments(words.plain(written)), self.fields.get("delivery") == "explosion"
        if damage and not (explodes or self.others) and words.holds(words.plain(self.weapon.notes), words.FOLLOW_UP):
            self.others.append(self._payload("follow_up", "", **damage))
            self.unread = [each for each in self.unread if each != self.weapon.notes or len(each.split()) > 4]
        elif not (damage and explodes):
            self.unread.append(f"Fragments: {written}")

    def _apply_trait_defaults(self, notes_unread: bool) -> None:
        """Fill in the defaults for an affliction, binding or malediction, where the text has not said otherwise."""
        main = self.main
        if self._binds:
            self.main = main | {"condition": "entangled", "level": self._level}
        elif owner_kind(self.owner) == "affliction" or (not self._has_dice and main.get("resisted_by")):
            # If some text was not understood, the effect is unknown, so name it after that text or after the attack.
            vague = notes_unread or any(each.startswith("Damage: ") for each in self.unread)
            named = self.weapon.usage or self.owner.name
            if not vague and len(self.effects) < 2:
                named = self.effects[0] if self.effects else "stunned"
            self.main = {"condition": named, "resisted_by": "ht", "resist_modifier": None, "level": self._level} | main
        elif self.fields.get("delivery") == "malediction":
            self.main = {"resisted_by": "will"} | main

    def _read_damage_type(self, text: str) -> None:
        first, *more = re.split(r" \+ ?|(?<=[a-z])(?<!pi)\+ ?(?=\d+d|[a-z])", text[:LONGEST_NOTES])
        resistance, first = words.take_resistance(first)
        self.main |= resistance
        if resistance and (found := re.search(r"\((\d{1,3}(?:\.\d)?)\)", first)):
            self.main["armor_divisor"], first = parse_number(found[1]) or 1, words.without(first, found)
        if words.holds(first, "aff|affliction"):
            self.main.setdefault("resisted_by", "ht")
        if condition := words.condition_in(first):
            self.main |= {"condition": condition, "resisted_by": self.main.get("resisted_by", "ht")}
        first = re.sub(
            rf"^{words.TYPE}|{words.PER_POINT}|\baff(?:liction)?\b", " ", self._take_marks(first) if first else ""
        )
        understood = words.is_only_a_condition(first)
        for each in more:
            if re.fullmatch(words.TYPE, each) and self._has_dice:
                self.others.append(self._payload("linked", each, damage_type=words.type_named(each)))
            elif re.search(words.PER_POINT, each):
                understood &= self._read_energy_damage(re.sub(words.PER_POINT, "", each).strip())
            else:
                understood &= not words.says_more(self._take_payload("linked", each))
        if not understood and text != "special":
            self.unread.append(f"Damage: {self.weapon.damage.type}")

    def _read_energy_damage(self, text: str) -> bool:
        """Read damage per point of energy, and return whether `text` is damage.

        Deathtouch is listed with no type, and armor does not stop it (B245).
        """
        if damage := words.DAMAGE.fullmatch(text):
            self.others.append(self._payload("linked", "", by_energy=True, **words.damage_fields(damage)))
        elif re.fullmatch(words.DICE, text) and re.fullmatch("death ?touch", words.plain(self.owner.name)):
            tags = ("necromancy", "ignores dr")
            self.others.append(Payload(part="linked", dice=text, by_energy=True, damage_type="tox", tags=tags))
        else:
            return False
        return True
