"""Reading an attack's notes: its follow-ups and other parts, and what is said of its own damage."""

import re
from typing import Any

from gurps_desk.model.payload import Part, Payload
from gurps_desk.model.rows import Trait
from gurps_desk.model.tree import active_modifiers
from gurps_desk.rules import weapon_notation
from gurps_desk.rules.attack_text import words
from gurps_desk.rules.attack_text.modifiers import ModifierReader, owner_kind

_MARKER = re.compile(rf"\b(?:({words.FOLLOW_UP})|(linked|plus)|(side effect))\b:?|(?<=[a-z] )\+ ?")
LONGEST_NOTES = 4000
"""Notes with more characters than this are taken as prose, and left to the GM unread."""


class NotesReader(ModifierReader):
    def read_notes(self, notes: str) -> bool:
        """Read the notes, and return whether they leave nothing to the GM."""
        if len(notes) > LONGEST_NOTES:
            return False
        before = (dict(self.main), dict(self.fields), len(self.others), len(self.tags))
        rest = self._take_notes(words.plain(notes))
        partly = before != (self.main, self.fields, len(self.others), len(self.tags))
        return not (words.says_more(rest) and (partly or not self._has_dice or words.AFFECTS_ATTACK.search(rest)))

    @property
    def _level(self) -> int:
        return max(1, int(self.owner.levels or 1)) if isinstance(self.owner, Trait) else 1

    @property
    def _binds(self) -> bool:
        sticky = any(words.plain(each.name) in ("sticky", "engulfing") for each in active_modifiers(self.owner))
        return owner_kind(self.owner) == "binding" or (sticky and not self._has_dice)

    def _take_marks(self, text: str) -> str:
        """Take the delivery and the tags that `text` names. Returns the rest."""
        self._read_delivery(text)
        self.tags += words.handling_tags(text)
        return words.MARKS.sub(" ", text)

    def _take_notes(self, text: str) -> str:
        """Read plain-text notes, and return the text that was not understood."""
        if found := re.search(words.NO_ROLL, text):
            self.fields["no_roll"], text = True, words.without(text, found)
        for tag, sentence in words.SENTENCES.items():
            if found := re.search(rf"(?:^|(?<=\. )){sentence}(?:\.|$)", text):
                self.tags.append(tag)
                text = words.without(text, found).strip()
        if not (self._binds or self._has_dice) and (found := re.match(r"binding,? (?:at )?st ([1-9]\d?)\b", text)):
            self.main |= {"condition": "entangled", "level": int(found[1])}
            text = re.sub(r"^\W*sticky\b", "", words.without(text, found))
        if self._binds:
            text = re.sub(rf"^(?:effective |binding )?st {self._level}\b", "", text)
        if not weapon_notation.offers_defense(self.weapon.parry):
            text = re.sub(r"\b(?:cannot|can't|no) parry(?=[;.]|$)", "", text)
        text = " ".join(words.STATISTICS.sub(" ", self._take_limits(text)).split())
        text = re.sub(rf"^{words.FOLLOW_UP} to [\w ]+", " ", text)
        text = re.sub(r"(?:\bplus|\+) (?:poison|venom):? \(?(?=\d\d?d)", "follow-up ", text)
        markers = list(_MARKER.finditer(text))
        rest = self._take_own_notes(text[: markers[0].start()] if markers else text)
        for marker, after in zip(markers, [*markers[1:], None], strict=False):
            part: Part = "follow_up" if marker[1] else "side_effect" if marker[3] else "linked"
            said = text[marker.end() : after.start() if after else None].strip()
            if part == "linked" and after and after[1] and not re.match(r":? ?\w", text[after.end() :]):
                part = "follow_up"  # As in “+ 2d tox follow-up”.
            rest += f" {self._take_payload(part, said)}"
        return rest

    def _take_own_notes(self, text: str) -> str:
        """Read notes on the weapon's own damage, and return the rest.

        Damage and resistance are read only from the first sentence, since prose goes on to exceptions.
        """
        first, _, rest = text.replace("vs. ", "vs ").partition(". ")
        if found := re.fullmatch(rf"(ht(?: ?[+-] ?\d\d?)?) or ({words.DAMAGE.pattern})\.?", first):
            first = f"{found[2]} ({found[1]} to resist)"
        if found := words.DAMAGE.match(first):
            damage = self.weapon.damage
            same_dice = damage.muscle != "none" or found[1].replace(" ", "") in (damage.dice, damage.dice_per_level)
            if not same_dice or words.type_named(found[3]) != words.type_named(words.plain(damage.type)):
                resisted = words.take_resistance(first)[0]
                return f"{self._take_payload('follow_up', first)} {rest}" if resisted and self._has_dice else text
            first = words.without(first, found)
        resistance, left = words.take_resistance(first)
        cycles, left = words.take_cycles(left)
        if resistance and not self._has_dice and (condition := words.condition_in(left)):
            self.main.setdefault("condition", condition)
            duration, left = words.take_duration(left)
            self.main |= duration
            left = words.CONDITION.sub("", left, count=1)
        elif self._has_dice and words.says_more(left):
            # The roll may be against something other than the damage.
            resistance, cycles, left = {}, {}, first
        self.main |= resistance | cycles
        if re.match(r"jet of(?: [a-z]+){1,2}$", left.rstrip(".")):
            self._read_delivery("jet")
            left = ""
        if found := re.search(rf"{words.YARDS} radius", left):
            self._read_delivery(f"area {found[0]}")
            left = words.without(left, found)
        return self._take_listed_marks(f"{left}. {rest}")

    def _take_listed_marks(self, text: str) -> str:
        """Take phrases that are only a delivery or tags, such as `cone 5 yards`. Return the rest, such as prose."""
        rest = []
        for phrase in re.split(r"[,;().]", text):
            plain = re.sub(rf"{words.YARDS}(?:[ -]wide)?|\b(?:effect|cosmic|by|an?|in)\b", "", phrase)
            if words.says_more(words.MARKS.sub("", plain)):
                rest.append(phrase)
            else:
                self._take_marks(phrase)
        return " ".join(rest)

    def _take_payload(self, part: Part, text: str) -> str:
        """Add the payload that `text` starts with. Returns the rest."""
        first, _, later = text.partition(". ")
        if part == "follow_up" and (found := words.BLEEDING.fullmatch(first)):
            self.others.append(Payload(dice=found[1], damage_type="tox", tags=("bleeding",)))
            return later
        damage = words.DAMAGE.match(first)
        after = words.without(first, damage).strip() if damage else ""
        resistance, rest = words.take_own_resistance(after) if damage else words.take_resistance(first)
        onset, rest = words.take_onset(rest)
        cycles, rest = words.take_cycles(rest)
        duration, effect = words.take_duration(rest)
        effect = re.sub(r"\baff(?:liction)?\b", "", effect)
        fields = resistance | onset | cycles
        if damage:
            self.others.append(self._payload(part, first, **words.damage_fields(damage), **fields))
        elif (condition := words.condition_in(effect)) and words.is_only_a_condition(effect):
            fields = {"resisted_by": "ht"} | fields | duration
            self.others.append(self._payload(part, first, condition=condition, **fields))
            rest = ""
        else:
            return text
        return re.sub(r"\b(?:poison|venom)\b", "", rest) + f" {later}"

    def _payload(self, part: Part, text: str, **fields: Any) -> Payload:
        named = words.plain(self.owner.name) if fields.get("by_energy") else " ".join(text.split()[:3])
        return Payload(part=part, tags=tuple(words.element_tags(named, fields.get("damage_type", ""))), **fields)
