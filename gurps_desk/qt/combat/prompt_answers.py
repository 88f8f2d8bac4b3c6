"""The fields in which a prompt is answered, for one roll or a grid of them."""

from itertools import combinations

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import Answer
from gurps_desk.play import engine
from gurps_desk.play.base import odds
from gurps_desk.play.base.prompt import Prompt
from gurps_desk.play.commands.typed_dice import roller_name
from gurps_desk.qt.widgets.choice_boxes import ChoiceBox
from gurps_desk.qt.widgets.labels import plain_label, plain_tooltip, working_tooltip
from gurps_desk.qt.widgets.layouts import row_of

_WIDEST_TARGET = "00 · 00.0%"
_CHOICE_LETTERS = 13


def _dropdown_entries(prompt: Prompt) -> dict[str, tuple[str, Answer]]:
    """A grid row's drop-down entries: each allowed choice, and the likely choice combined with one or two options."""
    picks = {}
    for choice in prompt.choices:
        if choice.key == prompt.likely or not choice.refusal:
            picks[choice.key] = choice.label, Answer(choice=choice.key)
        if choice.key == prompt.likely:
            for options in (*combinations(prompt.options, 1), *combinations(prompt.options, 2)):
                keys, labels = tuple(each.key for each in options), [each.label for each in options]
                label = ", ".join(labels if labels[0].startswith(choice.label) else (choice.label, *labels))
                picks["+".join((choice.key, *keys))] = label, Answer(choice=choice.key, options=keys)
    return picks


class _DiceField(QLineEdit):
    entered = Signal()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()


class RollGridRow(QWidget):
    """One roll among several."""

    def __init__(self, campaign: Campaign, prompt: Prompt, label: str) -> None:
        super().__init__()
        self.prompt, self.label = prompt, label
        self.own_dice = prompt.kind != "yards" and engine.dice_mode(campaign, prompt) == "own"
        self.choice = ChoiceBox(f"What {label} rolls against")
        self._dropdown_entries = _dropdown_entries(prompt)
        self.choice.offer({key: label for key, (label, _) in self._dropdown_entries.items()}, prompt.likely)
        self.choice.setMinimumContentsLength(_CHOICE_LETTERS if prompt.options else 6)
        self.target = plain_label(tone="muted")
        if prompt.kind == "success":
            self.target.setMinimumWidth(self.fontMetrics().horizontalAdvance(_WIDEST_TARGET))
            self.target.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.dice = _DiceField(placeholderText="own dice" if self.own_dice else "")
        self.dice.setAccessibleName(f"Dice for {label}")
        if prompt.kind == "yards":
            self.dice.setPlaceholderText("no" if prompt.usual is None else str(prompt.usual))
            self.dice.setAccessibleName(f"Yards for {label}")
        self.dice.setFixedWidth(self.fontMetrics().horizontalAdvance("own dice") + 18)
        name = plain_label(label)
        # Right-aligned, so that it sits beside its own field and not the previous row's.
        name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        name.setToolTip(plain_tooltip(f"{label}\n{prompt.title}\n{prompt.hint}".strip()))
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        row_of((name, 1), self.choice, self.target, self.dice, on=self, margins=(0, 0, 8, 0))
        self.choice.setVisible(bool(prompt.choices))

    @property
    def letters(self) -> int:
        """The width that the row needs, in letters."""
        figures = len(_WIDEST_TARGET) if self.prompt.kind == "success" else max(5, len(str(self.prompt.dice)))
        measure = self.fontMetrics().horizontalAdvance
        choice = self.choice.minimumContentsLength() + 5 if self.prompt.choices else 0
        return measure(self.label[:50]) // measure("n") + figures + choice + 14

    def given(self, modifier: int) -> Answer:
        """The row's choice and options, without dice."""
        return (self._dropdown_entries[self.choice.key][1] if self._dropdown_entries else Answer()).but(
            modifier=modifier
        )

    def working(self, modifier: int) -> str:
        """`Ann: 9 Dodge, +3 dodge and drop`. Empty if there is no target."""
        given = self.given(modifier)
        target = self.prompt.target(given.choice, given.options, modifier)
        return f"{self.label}: {target.inline()}" if target else ""

    def _odds_text(self, target: Worked) -> str:
        chance, by = chance_and_margin(self.prompt, target)
        return f"{target}{by} · {chance}"

    def show_target(self, modifier: int) -> None:
        given = self.given(modifier)
        target = self.prompt.target(given.choice, given.options, modifier)
        dice = "" if str(self.prompt.dice) in self.label.split() else str(self.prompt.dice)
        otherwise = {"yards": "yards", "success": ""}.get(self.prompt.kind, dice)
        self.target.setText(self._odds_text(target) if target else otherwise)
        self.target.setToolTip(working_tooltip(self.prompt.title, target) if target else "")


def asked_rows(campaign: Campaign, grid: Prompt) -> list[int]:
    """The indexes of the rows to show. Rows on computer dice only are rolled silently, unless every row is."""
    asked = [n for n, row in enumerate(grid.rows) if engine.dice_mode(campaign, row) != "automatic"]
    return asked if asked and not grid.asks_distances else list(range(len(grid.rows)))


def row_labels(campaign: Campaign, grid: Prompt) -> list[str]:
    """A label for each row: the roller's name, the roll's title or both, whichever differs between rows."""
    names = [roller_name(campaign, row) for row in grid.rows]
    titles = [row.title.removeprefix(f"{grid.title}: ") for row in grid.rows]
    if grid.asks_distances:
        return names
    if len(set(names)) == 1:
        return [f"#{number}  {title}" for number, title in enumerate(titles, 1)]
    return names if len(set(titles)) == 1 else [f"{name}: {title}" for name, title in zip(names, titles, strict=True)]


def chance_and_margin(prompt: Prompt, target: Worked) -> tuple[str, str]:
    """The chance, such as `25.9%`, and the margin needed, such as ` by 2` (empty if none)."""
    margin = prompt.margin_needed(target.whole)
    return odds.percent(odds.chance(prompt.number_to_roll(target))), f" by {margin}" if margin else ""
