"""Sorting pasted text into pieces, line by line. What fits no field is kept as a note."""

import re
from dataclasses import replace

from gurps_desk.core.errors import DeskError
from gurps_desk.rules.attack_text.words import CONDITIONAL
from gurps_desk.storage.stat_block.block import LISTS, LONGEST_PASTE, MOST_BLOCKS, StatBlock, refuse_if_too_long
from gurps_desk.storage.stat_block.parsing.armor import PLACES
from gurps_desk.storage.stat_block.parsing.attack_lines import (
    begins_attack,
    is_bare_attack,
    is_gear_with_attacks,
)
from gurps_desk.storage.stat_block.parsing.gear import is_shield, is_worn
from gurps_desk.storage.stat_block.parsing.labelled_stats import LabelledStat, labelled_stats_in
from gurps_desk.storage.stat_block.parsing.list_splitting import ends_mid_list, list_entries, split_outside_brackets
from gurps_desk.storage.stat_block.parsing.text_cleanup import PRICE, WEIGHT, has_figure
from gurps_desk.storage.stat_block.parsing.traced_text import Traced
from gurps_desk.storage.stat_block.parsing.traits_and_skills import has_cost, with_square_cost
from gurps_desk.storage.stat_block.parsing.unheaded_lines import (
    Entry,
    has_run_on_attack,
    has_skill_level,
    is_prose,
    is_sentence,
    known_entries,
    run_on_entries,
)
from gurps_desk.storage.stat_block.reading.block_bounds import AFTER_NAME, BlockLines, blocks_in, is_section_heading
from gurps_desk.storage.stat_block.reading.doubts import with_leftovers, with_verdicts
from gurps_desk.storage.stat_block.reading.edition_guess import (
    guess_edition,
)
from gurps_desk.storage.stat_block.reading.fieldless_figures import moved_to_fields
from gurps_desk.storage.stat_block.reading.headings import HEADING, HEADING_WORDS
from gurps_desk.storage.stat_block.reading.layout_cleanup import in_usual_layout
from gurps_desk.storage.stat_block.reading.passages import entries_of, passages_in
from gurps_desk.storage.stat_block.reading.pieces import BlockReading, Piece, Verdict
from gurps_desk.storage.stat_block.reading.shields import with_shield

_WEAPON_SKILL = r"weapon skill: (\d\d?)\.?(?=\n|$)"
_RUN_IN = rf"(?i)(?<=[.;\d\])]) (?={HEADING_WORDS} ?:)|(?<!,) (?={_WEAPON_SKILL})|(?<=\.) (?=[\w' -]{{1,30}}\(\d\d?\):)"
_HEADING_AFTER_NAME = re.compile(r"(?i) (?:primary )?(?:attributes|characteristics|stats|statistics):?$")
_OTHER_HEADING = re.compile(r"[^\W\d][\w' -]{0,30}: ")
_ARMOR_LINE = re.compile(r"[\w' -]{1,40}(?:[:,]| \(|(?= DR)) ?(?:PD|DR) ?\d", re.IGNORECASE)
_SCALED_WEAPON = re.compile(r"SM ?[+-]\d [A-Z][a-zA-Z -]+ \(\d\d?\):")
_WORN = re.compile(r"([A-Z][\w' -]{1,40}?)[:,]? \(?(DR ?\d[^;.]*?)\.?")
_EXPLAINED = re.compile(r"([^\[\]:;]{1,80} \[-?\d+\])(?::| -) (?=.{0,20}[a-z]{3})(?=[^\[\]]+$)")
"""A trait, its cost, and what it does."""
_TRAIT_LINE = re.compile(r"(vulnerab|immun|weakness)\w*(?: to)?: ", re.IGNORECASE)
_TRAIT_NAMES = {"vulnerab": "Vulnerability ({})", "immun": "Immunity to {}", "weakness": "Weakness ({})"}
_QUALIFIES = re.compile(rf"\b(?:none|but|{CONDITIONAL}|{PLACES})\b", re.IGNORECASE)
_ROUND_COST = re.compile(r"(?:ST|DX|IQ|HT):? ?\d\d? \([+-]?\d{0,2}0\)")
_BOUGHT = ("traits", "skills", "spells")
_NAME_BEGUN = re.compile(r"; (?:Large|Small|Short|Long|Light|Heavy|Thrusting|Throwing|Bastard|Composite)$")
"""A line that wraps in the middle of a weapon's name."""
_PROSE = ("prose", "template")
_IN_ATTACKS = ("reach", "damage", "parry", "block", "st", "weight")


def read_stat_blocks(source: str) -> list[BlockReading]:
    """One reading for each block. Every word of the source is in a piece of one of them."""
    if len(source) > LONGEST_PASTE:
        raise DeskError(f"Stat blocks may be at most {LONGEST_PASTE:,} characters long in all.")
    text = in_usual_layout(source)
    blocks = blocks_in(text.replaced(_RUN_IN, "\n").parts("\n"))
    if len(blocks) > MOST_BLOCKS:
        raise DeskError(f"At most {MOST_BLOCKS} stat blocks can be read at a time.")
    for block in blocks:
        refuse_if_too_long("".join(block.lines))
    readings = [with_verdicts(_Reader(block).reading()) for block in blocks]
    return with_leftovers(readings, source, text)


def read_stat_block(source: str) -> StatBlock:
    """The first block."""
    return read_stat_blocks(source)[0].block


class _Reader:
    """Sorts a block's lines into pieces. A passage is a heading's text, attack or paragraph, with its wrapped lines."""

    def __init__(self, block: BlockLines) -> None:
        self._pieces: list[Piece] = []
        self._passages: list[tuple[str, list[Traced]]] = []
        self._headed: set[int] = set()
        """The passages that begin with a heading."""
        self._field = ""
        """The field of the last passage, or empty once that passage has ended."""
        self._known: set[str] = set()
        self._edition = ""
        for place, line in enumerate(block.lines):
            if place == block.name_line and not HEADING.match(line):
                self._take_name(line, block.name_doubt)
                continue
            for part in passages_in(line):
                self._take(part)

    def reading(self) -> BlockReading:
        round_costs = sum(bool(_ROUND_COST.fullmatch(piece.said)) for piece in self._pieces) > 1
        for place, (field, lines) in enumerate(self._passages):
            for kind, entry in entries_of(field, lines):
                if entry:
                    verdict: Verdict = "note" if kind == "template" else "understood"
                    into = "notes" if kind in _PROSE else kind
                    headed = kind == "prose" or (kind == field and place in self._headed)
                    text = with_square_cost(entry) if round_costs and kind in _BOUGHT else entry
                    self._pieces.append(Piece(into, str(text), entry.spans, verdict, headed=headed))
        pieces = moved_to_fields(
            sorted(self._pieces, key=lambda piece: max((end for _, end in piece.spans), default=0))
        )
        reading = BlockReading(tuple(with_shield(pieces)))
        return replace(reading, edition="3e" if self._edition else guess_edition(reading, self._known))

    @property
    def _last_line(self) -> str:
        return self._passages[-1][1][-1] if self._field else ""

    def _add(self, field: str, source: Traced, text: str | None = None) -> None:
        self._pieces.append(_piece(field, source, text))

    def _begin(self, field: str, line: Traced) -> None:
        self._passages.append((field, [line]))
        self._field = field

    def _take(self, line: Traced) -> None:
        last = self._last_line
        in_list = self._field in LISTS and ends_mid_list(last) and ":" not in line
        if not line:
            self._field = "" if last and not last.endswith((",", ";")) else self._field
        elif self._field in ("prose", "notes") and line[0].islower() and is_prose(last) and last[-1] not in ".!?:":
            self._passages[-1][1].append(line)
        elif heading := HEADING.match(line):
            self._take_heading(heading, line)
        elif rows := self._rows_on(line, in_list=in_list):
            self._pieces += rows
            # An explained trait may be one of a list.
            self._field = self._field if rows[-1].field == "notes" else ""
        elif self._is_figures(line):
            self._take_figures(line)
        elif self._field != "gear" and not in_list and is_gear_with_attacks(line):
            self._begin("gear", line)
        elif begins_attack(line) and not (in_list or (self._field == "attacks" and _NAME_BEGUN.search(last))):
            self._begin("attacks", line)
        elif entries := self._unheaded_entries(line):
            self._passages += [(field, [entry + ";" * (field in LISTS)]) for field, entry in entries]
            self._field = ""
            if line.endswith((";", ",")) and entries[-1][0] in LISTS:
                self._field = entries[-1][0]
        elif self._continues(line):
            self._passages[-1][1].append(line)
        else:
            self._begin("attacks" if self._field == "attacks" and is_bare_attack(line) else "notes", line)

    def _rows_on(self, line: Traced, *, in_list: bool) -> list[Piece]:
        """The pieces of a line that by itself states traits or a piece of armor. Empty for any other line."""
        if said := _TRAIT_LINE.match(line):
            label, name = line[: said.end()], _TRAIT_NAMES[said[1].lower()]
            entries = list_entries(line[said.end() :])
            return [
                _piece("traits", label + e, name.format(re.sub(r"[()]| (?:injury|damage)", "", e))) for e in entries
            ]
        if (explained := _EXPLAINED.match(line)) and (named := known_entries(line[: explained.end(1)])):
            return [_piece(*named[0]), Piece("notes", str(line), line[explained.end() :].spans, "note")]
        if (worn := _WORN.fullmatch(line)) and is_worn(worn[1]) and not in_list and self._field != "gear":
            return [_piece("gear", line, f"{worn[1]} ({', '.join(filter(None, re.split(r' ?[()]', worn[2])))})")]
        return []

    def _take_name(self, line: Traced, doubt: str = "") -> None:
        if label := re.match(r"(?i)name ?= ?", line):
            self._add("", line[: label.end()])
            line = line[label.end() :]
        if heading := _HEADING_AFTER_NAME.search(line):
            self._add("", line[heading.start() :].trimmed())
            line = line[: heading.start()]
        points = re.search(AFTER_NAME, line, re.IGNORECASE)
        name = line[: points.start() if points else None].trimmed(" :")
        self._pieces.append(Piece("name", str(name), name.spans).doubted(doubt))
        if points:
            self._passages.append(("prose", [line[points.start() :].trimmed(" ,-()")]))
        self._known.add("name")
        self._field = ""

    def _take_heading(self, heading: re.Match[str], line: Traced) -> None:
        field, rest = heading.lastgroup or "", line[heading.end() :]
        if field == "template" or (field == "notes" and not heading["notes"].lower().startswith("note")):
            self._begin("template" if field == "template" else "prose", line)
            return
        if shared := re.match(_WEAPON_SKILL, line, re.IGNORECASE):
            self._add("level", line, shared[1])
            self._field = ""
            return
        self._add("", line[: heading.end()].trimmed())
        if field == "figures":
            self._take_figures(rest)
        elif field == "name":
            self._take_name(rest)
        else:
            self._headed.add(len(self._passages))
            self._begin("prose" if field == "notes" else field, rest)

    def _unheaded_entries(self, line: Traced) -> list[Entry]:
        """The entries of a list with no heading. Empty for a line that may continue another."""
        last = self._last_line
        after_attack = self._field == "attacks" and last and not ends_mid_list(last)
        after_list = self._field in (*LISTS, "notes") and last.endswith(".")
        after_list |= self._field == "notes" and has_cost(line)
        after_list |= self._field == "traits" and has_skill_level(line) and not ends_mid_list(last)
        return known_entries(line) if (not self._field or after_attack or after_list) and self._known - {"name"} else []

    def _is_figures(self, line: str) -> bool:
        found = list(labelled_stats_in(line))
        if not found:
            return False
        first, last = found[0], self._last_line
        if _SCALED_WEAPON.match(line):
            return False
        if "st" in first.figures and len(found) > 1 and "st" not in self._known:
            return True
        free = not self._field or (self._field in ("attacks", "notes") and not ends_mid_list(last))
        if free and _ARMOR_LINE.match(line) and not is_sentence(line):
            return True
        introduced = self._field == "notes" and last.endswith(":")
        if first.start or (self._field and ends_mid_list(last) and not introduced):
            return False
        new = not self._known.issuperset(first.figures)
        if self._field == "attacks":
            return new and first.figures.keys().isdisjoint(_IN_ATTACKS)
        if self._field in LISTS and not last.endswith("."):
            # DR by itself is as likely a trait.
            whole = not any(_leftovers(Traced(line), found))
            return new and whole and (len(found) > 1 or "dr" not in first.figures or ":" in line)
        return new or not self._field

    def _take_figures(self, line: Traced) -> None:
        # A shield's figures are its own, and not the wearer's.
        for shield in (part.trimmed() for part in split_outside_brackets(line, ",;.")):
            if is_shield(shield):
                self._add("gear", shield)
                line = line.replaced(re.escape(shield), "")
        found = list(labelled_stats_in(line))
        for place, rest in enumerate(_leftovers(line, found)):
            if is_section_heading(rest):
                self._passages.append(("notes", [rest]))
            elif rest and not place and found and "st" in found[0].figures and "name" not in self._known:
                self._take_name(rest)
            elif has_run_on_attack(rest):
                self._passages += [(field, [entry.trimmed()]) for field, entry in run_on_entries(rest)]
            elif entries := known_entries(rest):
                self._passages += [(field, [entry]) for field, entry in entries]
            elif rest:
                runs_on = place and not line[found[place - 1].end :].lstrip().startswith((".", ";"))
                self._pieces.append(_among_figures(rest, found, runs_on=bool(runs_on)))
        for stat in found:
            source = line[stat.start : stat.end]
            for key, text in stat.figures.items() or [("", "")]:
                self._pieces.append(Piece(key, text, source.spans, said=str(source)).doubted(stat.doubt))
            if stat.says_more or stat.doubt or re.search(r"\(.*\d.*\)", stat.figures.get("parry", "")):
                self._pieces.append(Piece("notes", str(source), source.spans, "note", said=str(source)))
            self._known.update(stat.figures)
            self._edition = "3e" if stat.third_edition else self._edition
        self._field = ""

    def _continues(self, line: str) -> bool:
        last = self._last_line
        if not self._field or self._field in _PROSE or not last or ends_mid_list(last):
            return bool(self._field)
        if self._field == "notes":
            return not _OTHER_HEADING.match(line) or line[0].islower()
        # A list written one entry a line may hold a quirk that reads as a sentence.
        if is_sentence(line) and self._passages[-1][1][0]:
            return self._field == "attacks" and not last.endswith(".") and last.split()[-1] in ("the", "a", "of", "to")
        if self._field == "attacks" and _NAME_BEGUN.search(last):
            return True
        if self._field == "attacks":
            statistic = re.match(r"(?i)reach|range|acc|damage|parry|follow", line)
            return not is_bare_attack(line) and bool(statistic or not _OTHER_HEADING.match(line))
        one_a_line = not self._passages[-1][1][0] and re.fullmatch(r"[^:]+: \d\d?", line)
        priced = self._field == "gear" and re.search(PRICE, line)
        return bool(one_a_line or priced) or (not last.endswith(".") and not _OTHER_HEADING.match(line))


def _piece(field: str, source: Traced, text: str | None = None) -> Piece:
    return Piece(field, str(source if text is None else text), source.spans, headed=True)


def _among_figures(words: Traced, found: list[LabelledStat], *, runs_on: bool) -> Piece:
    """A note for stray words in a line of figures, with a doubt if they may qualify a figure, as in `Move 8 air`.

    `runs_on` means that they are in the same sentence as the figure before them, which makes that likely.
    """
    note = Piece("notes", str(words), words.spans)
    if runs_on and is_prose(words) and (has_figure(words) or _QUALIFIES.search(words)):
        return replace(note, reason="It qualifies the figure before it, and is not applied.")
    drs = [stat.figures["dr"] for stat in found if "dr" in stat.figures]
    if len(drs) > 1 and re.search(r"(?i)\+|\b(?:plus|(?<!all )over|under|beneath|on top)\b", words):
        return replace(note, reason="The figures beside it are not added. Give the total for each place.")
    if not has_figure(words) and (any("(" in each for each in drs) or words.lower().startswith("no ")):
        # The name of the armor whose DR and places follow, or `No armor`.
        return replace(note, verdict="note")
    if _OTHER_HEADING.match(words) or is_prose(words) or re.fullmatch(rf"{WEIGHT}|\W*[a-zA-Z]?\W*", words):
        return note
    if drs and len(found) == 1:
        return replace(note, reason="The DR beside it is taken as the total, natural DR included, for the whole body.")
    return replace(note, reason="It stands among the figures, and may qualify one.")


def _leftovers(line: Traced, taken: list[LabelledStat]) -> list[Traced]:
    """The text around the figures, less the punctuation and the halves of brackets that went with them."""
    starts, ends = [0, *(each.end for each in taken)], [*(each.start for each in taken), len(line)]
    parts = [line[start:end].trimmed(" ;,.)/•·", " ;,.:(/•·-") for start, end in zip(starts, ends, strict=True)]
    return [part[:-1] if part.endswith(")") and part.count(")") > part.count("(") else part for part in parts]
