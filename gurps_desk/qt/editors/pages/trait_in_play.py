"""The page of a trait's or an item's editor that says what is applied in play, and corrects the parameters."""

from dataclasses import dataclass
from functools import partial

from gurps_desk.core.text import normalize
from gurps_desk.document.libraries.preview_sheet import sheet_with_row
from gurps_desk.document.rule_settings import parse_setting
from gurps_desk.model.effect import Plain
from gurps_desk.model.rows import Item, Trait
from gurps_desk.model.rule import Setting
from gurps_desk.qt.editors.control_factories import choice, parsed_text
from gurps_desk.qt.editors.editor_dialog import EditorPage, WholeValueControl
from gurps_desk.qt.widgets.labels import plain_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of
from gurps_desk.qt.widgets.model_form import ControlFactory, Field, Form
from gurps_desk.qt.widgets.theme import Tone, styled
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.trait_parameters import Parameter, parameter_text, parameters_of
from gurps_desk.rules.derived.traits_in_play import InPlay, traits_in_play

_VERDICTS: dict[InPlay, tuple[str, Tone]] = {
    "applied": ("Applied in play.", "good"),
    "partly": ("Partly applied. The rest is left to the GM:", "warn"),
    "reminder": ("Left to the GM:", "warn"),
    "none": ("Not applied: it is switched off, does nothing in a fight, or no rule knows its name.", "muted"),
}
_ARMOR, _NOT_ARMOR = "What kind of armor it is", "Once it has a DR bonus, say here what kind of armor it is."
_ADVICE = "These are read from what is written on it. Type over one to correct it, or “none” to clear it."


def in_play_page(sheet: Sheet) -> EditorPage:
    return EditorPage("In play", "", partial(_InPlay, sheet))


@dataclass(frozen=True)
class _ParameterField(Field):
    """A field whose `path` is a key of the row's `parameters`. The value None means no correction."""

    def read(self, model: Trait | Item) -> Plain | None:
        return model.parameters.get(self.path)

    def written(self, model: Trait | Item, value: Plain | None) -> Trait | Item:
        others = {key: each for key, each in model.parameters.items() if key != self.path}
        return model.but(parameters=others if value is None else others | {self.path: value})


class _InPlay(WholeValueControl):
    def __init__(self, sheet: Sheet, row: Trait | Item) -> None:
        super().__init__()
        self._sheet = sheet
        self._parameters: list[Parameter] = []
        self._form = Form([], row)
        self._verdict, self._left = plain_label(role="strong", wrap=True), plain_label(wrap=True)
        self._advice = plain_label(role="caption", wrap=True)
        self._column = column_of(self._verdict, self._left, self._form, self._advice, on=self, margins=0, spacing=8)
        self.load(row)

    def load(self, value: Trait | Item) -> None:
        if (parameters := parameters_of(value, self._sheet.rulebook)) != self._parameters:
            several = len({each.rule.id for each in parameters}) > 1
            old, self._form = self._form, Form([_field(each, several) for each in parameters], value)
            self._parameters = parameters
            self._column.replaceWidget(old, self._form)
            old.hide()
            old.deleteLater()
            self._form.edited.connect(self._corrected)
        self._form.load(value)
        show_or_hide(self._advice, _ADVICE if parameters else "")
        self._show_verdict(value)

    def reveal_problem(self) -> bool:
        return self._form.reveal_problem()

    def _corrected(self, row: Trait | Item) -> None:
        self._show_verdict(row)
        self.edited.emit(row)

    def _show_verdict(self, row: Trait | Item) -> None:
        if isinstance(row, Item):
            self._verdict.setText(_ARMOR if self._parameters else _NOT_ARMOR)
            self._left.hide()
            return
        found = traits_in_play(sheet_with_row(self._sheet, row)).get(row.id)
        words, tone = _VERDICTS[found.status if found else "none"]
        styled(self._verdict, tone=tone).setText(words)
        show_or_hide(self._left, "\n".join(f"• {each.text}" for each in found.reminders) if found else "")


def _field(parameter: Parameter, with_rule: bool) -> Field:
    label = f"{parameter.rule.name}: {parameter.setting.label}" if with_rule else parameter.setting.label
    return _ParameterField(label, parameter.key, _control(parameter.setting, parameter.as_written), 3)


def _control(setting: Setting, as_written: Plain | None) -> ControlFactory:
    written = "Not given" if as_written is None else f"As written: {parameter_text(setting, as_written)}"
    if isinstance(setting.value, bool):
        return choice({None: written, True: "Yes", False: "No"})
    if setting.choices:
        return choice({None: written} | {parse_setting(setting, key): words for key, words in setting.choices.items()})
    return parsed_text(partial(_parse, setting), partial(parameter_text, setting), None, written)


def _parse(setting: Setting, text: str) -> Plain:
    """Parse a typed parameter. Text is lower-cased, like the values parsed from the row."""
    if normalize(text) == "none":
        return "" if isinstance(setting.value, str) else 0
    return parse_setting(setting, normalize(text).removeprefix("" if isinstance(setting.value, str) else "x"))
