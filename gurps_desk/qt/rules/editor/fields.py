"""The kinds of field that the editor's forms share."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from gurps_desk.core.text import upper_first
from gurps_desk.document.authoring.parts import name_for_formulas
from gurps_desk.qt.editors.controls import Ticks
from gurps_desk.qt.editors.entries import choice, text, typed
from gurps_desk.qt.editors.form import COLUMNS, Field, Maker
from gurps_desk.qt.rules.editor.context import Context
from gurps_desk.qt.rules.editor.formula_field import REQUIRED, DurationField, FormulaField, WordsField
from gurps_desk.rules.packs import editions

WHOLE_LINE = COLUMNS


def worded_choice(phrases: Mapping[str, str]) -> Maker:
    """From phrases that were written for the middle of a sentence."""
    return choice({key: upper_first(words) for key, words in phrases.items()})


class Fields:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.rules = context.draft.rules
        self.stat_names = {each.id: each.name for each in self.rules.stats.values()}

    def formula(self, blank: str | None = REQUIRED, placeholder: str = "", slot: str = "") -> Maker:
        return partial(FormulaField, self.context, blank=blank, placeholder=placeholder, slot=slot)

    def duration(self, placeholder: str) -> Maker:
        return partial(DurationField, self.context, blank=None, placeholder=placeholder)

    def words(self, placeholder: str = "") -> Maker:
        return partial(WordsField, self.context, blank="", placeholder=placeholder)

    def test(self, label: str, placeholder: str = "Always") -> Field:
        return Field(label, "when", self.formula("True", placeholder), WHOLE_LINE)

    def naming(self, path: str = "name", label: str = "Name") -> list[Field]:
        return [
            Field(label, path, text(required=True), 4),
            Field("Name in formulas", "id", typed(name_for_formulas, required=True)),
        ]

    def stat(self, label: str, path: str, none: str, hint: str, when: Callable[[Any], object]) -> Field:
        return Field(label, path, choice({"": none} | self.stat_names), 3, when, rare=True, hint=hint)

    def confinement(self) -> list[Field]:
        """Any effect can be kept to some editions, or hung on a switch."""
        switches: Mapping[str, str] = {
            each.id: each.label for each in self.context.draft.rule.settings if isinstance(each.value, bool)
        }
        names = {pack.id: pack.name for pack in editions().values()}
        return [
            Field("Only in these editions", "editions", partial(Ticks, names), 3, rare=True, starts_line=True),
            Field(
                "Only with this setting on",
                "setting",
                choice({"": "Always", **switches}),
                3,
                lambda effect: switches or effect.setting,
                rare=True,
            ),
        ]
