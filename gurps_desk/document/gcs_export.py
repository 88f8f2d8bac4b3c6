"""Exporting characters to GCS, which knows only the plain fourth edition, and saying what they lose."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import count
from pathlib import Path

from gurps_desk.core.text import counted, normalize
from gurps_desk.core.units import money_text
from gurps_desk.document.rules.sheet_comparison import changes_between
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.gm_only import build_without_gm_only, rows_and_modifiers
from gurps_desk.model.state import PlayState
from gurps_desk.play.trial.comparison import FigureComparison
from gurps_desk.play.views.for_players import character_for_players
from gurps_desk.rules.conversion import convert_character
from gurps_desk.rules.derived.sheet import sheet_of
from gurps_desk.rules.derived.wealth import cash_of
from gurps_desk.rules.row_titles import row_title
from gurps_desk.storage.atomic import write_atomically
from gurps_desk.storage.file_names import safe_file_stem
from gurps_desk.storage.gcs.export import gcs_file_content
from gurps_desk.storage.gcs.writing.settings import figures_left_out
from gurps_desk.storage.gcs.writing.sheet import DETAILS
from gurps_desk.storage.importing.plain_rules import PLAIN_FOURTH

SUFFIX = ".gcs"


class GcsExport:
    """One character's export. GM-only rows are included only `with_secrets`, and then as ordinary rows."""

    def __init__(self, campaign: Campaign, character: Character, *, with_secrets: bool = False) -> None:
        self._campaign, self._with_secrets = campaign, with_secrets
        self._secrets = sum(row.gm_only for row in rows_and_modifiers(character.build))
        if not with_secrets:
            ledger = character_for_players(campaign.with_character(character), character).ledger
            character = character.but(build=build_without_gm_only(character.build), ledger=ledger)
        self.character = character
        self._plain = convert_character(self.character, campaign.rulebook, PLAIN_FOURTH, "scores")

    def write(self, path: Path, now: datetime) -> None:
        write_atomically(path, gcs_file_content(self._plain, now))

    def losses(self) -> list[str]:
        """A sentence for each kind of thing that the file will not have."""
        lines = [*self._lost_with_the_rules(), *self._without_a_field()]
        if self._secrets:
            fate = "Included, and no longer secret" if self._with_secrets else "Left out"
            lines.append(f"{fate}: {counted(self._secrets, 'GM-only row')}.")
        return lines

    def _lost_with_the_rules(self) -> Iterator[str]:
        rules = sheet_of(self.character, self._campaign.rulebook).rules
        if rules.edition.id != PLAIN_FOURTH.edition:
            yield "It is converted to the fourth edition, keeping its scores and levels."
        before, after = (
            Campaign(name="", characters=(who.but(state=PlayState()),), rulebook=rulebook)
            for who, rulebook in ((self.character, self._campaign.rulebook), (self._plain, PLAIN_FOURTH))
        )
        rows = [row for change in changes_between(before, after) for row in change.rows]
        if gone := [f"{row.figure} {row.before}" for row in rows if row.before and not row.after]:
            yield f"Figures that GCS does not have: {'; '.join(gone)}."
        if changed := [_change(row) for row in rows if row.before and row.after]:
            yield f"Figures that change: {'; '.join(changed)}."
        if names := [rule.name for rule in rules.house if rule is not self.character.build.own_rule]:
            yield f"House rules that GCS will not apply: {'; '.join(names)}."

    def _without_a_field(self) -> Iterator[str]:
        build, state = self.character.build, self.character.state
        rows = list(rows_and_modifiers(build))
        corrected = (
            row
            for row in rows
            if getattr(row, "parameters", None) or getattr(row, "effects", None) or any(w.special for w in row.weapons)
        )
        cash = cash_of(sheet_of(self.character, self._campaign.rulebook)).value
        things = [
            *([f"{money_text(cash)} in cash"] if cash else []),
            *(caption.lower() for caption in build.profile.details if caption.lower() not in DETAILS),
            *(["separate wounds (lost HP and FP are kept)"] if state.wounds else []),
            *(f"its stated {name}" for name in figures_left_out(build)),
            *(["conditions"] if state.conditions else []),
            *(["shots fired"] if any(state.shots_fired.values()) else []),
            *(["Passive Defense"] if any(each.to == "pd" for row in rows for each in row.bonuses) else []),
            *(f"what {row_title(row)} does in play" for row in corrected),
        ]
        if things:
            yield f"GCS has no place for: {'; '.join(things)}."


def export_paths(folder: Path, characters: Iterable[Character]) -> list[Path]:
    """A path named after each character. Duplicates are numbered, ignoring case as Windows and macOS do."""
    paths, taken = [], set()
    for character in characters:
        stems = (safe_file_stem(character.name) + f" ({number})" * (number > 1) for number in count(1))
        taken.add(normalize(stem := next(each for each in stems if normalize(each) not in taken)))
        paths.append(folder / f"{stem}{SUFFIX}")
    return paths


def _change(row: FigureComparison) -> str:
    return f"{row.figure} {row.before} → {row.after}"
