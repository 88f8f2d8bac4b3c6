"""The dialog that offers a trait's options as it is added, made of the trait editor's parts."""

from dataclasses import dataclass
from functools import partial

from pydantic import Field as ModelField
from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtWidgets import QLineEdit, QWidget

from gurps_desk.core.base import Frozen
from gurps_desk.core.numbers import Number, number_text, points_text
from gurps_desk.document.libraries.preview_sheet import added_points, sheet_with_row
from gurps_desk.document.libraries.row_merging import merge_rows
from gurps_desk.document.libraries.template_choices import (
    Placeholder,
    is_unpriced,
    placeholders_of,
    with_placeholders_filled,
)
from gurps_desk.model.rows import Trait, TraitModifier
from gurps_desk.model.tree import leaves, mapped
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.editors.choice_labels import FREQUENCIES, SELF_CONTROL
from gurps_desk.qt.editors.control_factories import choice, number, text
from gurps_desk.qt.editors.editor_dialog import WholeValueControl
from gurps_desk.qt.editors.list_browser import ListBrowser
from gurps_desk.qt.editors.list_cards import in_scroll_area
from gurps_desk.qt.editors.pages.modifiers import trait_modifier_list
from gurps_desk.qt.editors.pages.trait_in_play import in_play_page
from gurps_desk.qt.editors.suggestions import suggestions_for
from gurps_desk.qt.editors.tab_order import TabOrderDialog
from gurps_desk.qt.widgets.dialogs import dialog_buttons, run_modal
from gurps_desk.qt.widgets.labels import plain_label, show_or_hide, working_tooltip
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.model_form import Control, ControlFactory, Field, Form
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.rules.derived.points import points_of
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.derived.trait_parameters import parameters_of
from gurps_desk.rules.row_titles import row_summary, row_title

_WIDTH, _TALLEST, _LIST_HEIGHT = 960, 660, 300
_UNPRICED = "Its price is in its modifiers: tick one with Space. To add it for 0 points, press Add again."


def ask_trait_options(parent: QWidget | None, desk: Desk, sheet: Sheet, trait: Trait, *, alone: bool) -> Trait | None:
    """Ask for a trait's options; None if cancelled. With `alone`, price it as merged with any on the sheet."""
    dialog = TraitDialog(parent, desk, sheet, trait, alone)
    return dialog.trait if run_modal(dialog) else None


def points_left_text(sheet: Sheet, price: Number) -> str:
    """The points left after paying `price`, such as `, leaving 40`. Empty for a character with no point budget."""
    if sheet.character.role != "player" or not sheet.build.counts_points:
        return ""
    left = points_of(sheet).unspent.value - price
    return f", leaving {number_text(left)}" if left >= 0 else f", which is {number_text(-left)} over"


class _Answers(Frozen):
    trait: Trait
    """The trait with its placeholders unfilled, so that their words can still be changed."""
    words: dict[str, str] = ModelField(default_factory=dict)


@dataclass(frozen=True)
class _BlankField(Field):
    """A field whose `path` is the key of a placeholder."""

    def read(self, model: _Answers) -> str:
        return model.words.get(self.path, "")

    def written(self, model: _Answers, value: str) -> _Answers:
        return model.but(words=model.words | {self.path: value})


class TraitDialog(TabOrderDialog):
    def __init__(self, parent: QWidget | None, desk: Desk, sheet: Sheet, trait: Trait, alone: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Add {row_title(trait)}")
        self._sheet, self._alone, self._warned = sheet, alone, False
        self.form = Form(
            _fields(trait, partial(_modifier_list, desk, sheet)), _Answers(trait=trait), "Enhancements and limitations"
        )
        self.form.edited.connect(self._refresh)
        self._in_play = in_play_page(sheet).control(trait)
        self._in_play.edited.connect(self._corrected)
        self.price, self._remark = plain_label(role="heading"), plain_label(role="caption", wrap=True)
        self.price.setAccessibleDescription("The price with the choices so far")
        buttons, add = dialog_buttons(self, "Add")
        self._page = QWidget()
        column_of(self.form, self._in_play, on=self._page, margins=0, spacing=10)
        foot = row_of((self.price, 1), buttons)
        column_of((in_scroll_area(self._page), 1), self._remark, foot, on=self, margins=12, spacing=6)
        add.setDefault(True)
        self._refresh()
        self.form.begin()
        if isinstance(first := self.focusWidget(), QLineEdit):
            first.selectAll()
        self._page.installEventFilter(self)
        self.resize(0, 0)

    @property
    def trait(self) -> Trait:
        answers = self.form.value
        words = {Placeholder(answers.trait.id, key): word for key, word in answers.words.items()}
        filled: Trait = with_placeholders_filled((answers.trait,), words)[0]
        return filled

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enlarge the dialog as fields appear."""
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            wanted = self._page.sizeHint().height() + self.fontMetrics().height() * 7
            wide = any(each.isVisibleTo(self) for each in self.findChildren(ListBrowser))
            self._grow_to(QSize(_WIDTH if wide else _WIDTH * 2 // 3, min(wanted, _TALLEST)))
        return False

    def accept(self) -> None:
        if self.form.reveal_problem() or self._in_play.reveal_problem():
            return
        if is_unpriced(self.trait) and not self._warned:
            self._warned = True
            show_or_hide(styled(self._remark, tone="warn"), _UNPRICED)
            dict(self.form.inner())["trait", "modifiers"].setFocus()
            return
        super().accept()

    def _grow_to(self, size: QSize) -> None:
        if (grown := size.expandedTo(self.size())) != self.size():
            self.resize(grown)
            self.move(self.screen().availableGeometry().center() - self.rect().center())

    def _corrected(self, trait: Trait) -> None:
        answers = self.form.value
        self.form.load(answers.but(trait=answers.trait.but(parameters=trait.parameters)))
        self._show_price()

    def _refresh(self) -> None:
        assert isinstance(self._in_play, WholeValueControl)
        self._in_play.load(self.trait)
        self._in_play.setVisible(bool(parameters_of(self.trait, self._sheet.rulebook)))
        self._show_price()

    def _show_price(self) -> None:
        sheet, trait = self._sheet, self.trait
        cost = sheet_with_row(sheet, trait).trait_costs[trait.id]
        joined = merge_rows(sheet.build, [trait]).outcomes if self._alone else {}
        price = added_points(sheet, [trait]) if joined else cost.value
        self.price.setText(points_text(price) + (points_left_text(sheet, price) if self._alone else ""))
        self.price.setToolTip(working_tooltip(f"Cost of {row_title(trait)}", cost))
        about = " · ".join(filter(None, (trait.page, row_summary(trait))))
        show_or_hide(styled(self._remark, tone=""), joined.get(trait.id) or about)


def _fields(trait: Trait, modifiers: ControlFactory) -> list[Field]:
    """The fields that apply to this trait. A modifier's placeholders appear once it is ticked."""
    own = [each.key for each in placeholders_of(trait)]
    every = placeholders_of(trait.but(modifiers=mapped(trait.modifiers, lambda each: each.but(enabled=True))))
    most = f" (up to {number_text(trait.max_levels)})" if trait.max_levels else ""
    priceless = not (trait.points or trait.points_per_level or any(m.kind == "points" for m in leaves(trait.modifiers)))
    offered = (
        (Field(f"Levels{most}", "trait.levels", number(0)), trait.levels is not None),
        (Field("Self-control roll", "trait.self_control", choice(SELF_CONTROL), 3), trait.self_control),
        (Field("Frequency of appearance", "trait.frequency", choice(FREQUENCIES), 3), trait.frequency),
        (Field("Base cost", "trait.points", number()), priceless),
    )
    return [
        *(_BlankField(key, key, text(), 3) for key in own),
        *(field for field, wanted in offered if wanted),
        Field("", "trait.modifiers", modifiers, 6, rare=not trait.modifiers),
        *(
            _BlankField(each.key, each.key, text(), 3, partial(_has_placeholder, each))
            for each in every
            if each.key not in own
        ),
    ]


def _has_placeholder(blank: Placeholder, answers: _Answers) -> bool:
    return blank in placeholders_of(answers.trait)


def _modifier_list(desk: Desk, sheet: Sheet, modifiers: tuple[TraitModifier, ...]) -> Control:
    control = trait_modifier_list(suggestions_for(sheet, desk), brief=True)(modifiers)
    control.setMinimumHeight(_LIST_HEIGHT)
    return control
