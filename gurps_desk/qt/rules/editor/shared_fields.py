"""The kinds of field that the editor's forms share."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from gurps_desk.core.text import upper_first
from gurps_desk.document.authoring.rule_parts import name_for_formulas
from gurps_desk.qt.editors.control_factories import choice, parsed_text, text
from gurps_desk.qt.editors.controls import CheckBoxGroup
from gurps_desk.qt.rules.editor.context import EditorContext
from gurps_desk.qt.rules.editor.formula_field import REQUIRED, DurationField, FormulaField, TextTemplateField
from gurps_desk.qt.widgets.model_form import COLUMNS, ControlFactory, Field
from gurps_desk.rules.packs import editions

WHOLE_LINE = COLUMNS


def phrase_choice(phrases: Mapping[str, str]) -> ControlFactory:
    """A drop-down list of lower-case phrases, each given a capital letter."""
    return choice({key: upper_first(words) for key, words in phrases.items()})


class SharedFields:
    def __init__(self, context: EditorContext) -> None:
        self.context = context
        self.rules = context.draft.rules
        self.stat_names = {each.id: each.name for each in self.rules.stats.values()}

    def formula(self, blank: str | None = REQUIRED, placeholder: str = "", slot: str = "") -> ControlFactory:
        return partial(FormulaField, self.context, blank=blank, placeholder=placeholder, slot=slot)

    def duration(self, placeholder: str) -> ControlFactory:
        return partial(DurationField, self.context, blank=None, placeholder=placeholder)

    def words(self, placeholder: str = "") -> ControlFactory:
        return partial(TextTemplateField, self.context, blank="", placeholder=placeholder)

    def test(self, label: str, placeholder: str = "Always") -> Field:
        return Field(label, "when", self.formula("True", placeholder), WHOLE_LINE)

    def naming(self, path: str = "name") -> list[Field]:
        return [
            Field("Name", path, text(required=True), 4),
            Field("Name in formulas", "id", parsed_text(name_for_formulas, required=True)),
        ]

    def stat(self, label: str, path: str, none: str, hint: str, when: Callable[[Any], object]) -> Field:
        return Field(label, path, choice({"": none} | self.stat_names), 3, when, rare=True, hint=hint)

    def edition_and_setting(self) -> list[Field]:
        """The fields that limit an effect to some editions, or to when a setting is on."""
        switches: Mapping[str, str] = {
            each.id: each.label for each in self.context.draft.rule.settings if isinstance(each.value, bool)
        }
        names = {pack.id: pack.name for pack in editions().values()}
        return [
            Field("Only in these editions", "editions", partial(CheckBoxGroup, names), 3, rare=True, starts_line=True),
            Field(
                "Only with this setting on",
                "setting",
                choice({"": "Always", **switches}),
                3,
                lambda effect: switches or effect.setting,
                rare=True,
            ),
        ]
