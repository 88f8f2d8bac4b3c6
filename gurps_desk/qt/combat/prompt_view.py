"""Whatever the rules are asking now: a roll, a choice or a grid of rolls."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from gurps_desk.core.errors import DeskError
from gurps_desk.core.hexes import Hex
from gurps_desk.document.document import Operation
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.task import Answer
from gurps_desk.play import engine
from gurps_desk.play.base import answers
from gurps_desk.play.base.prompt import Prompt
from gurps_desk.play.commands import game_clock
from gurps_desk.play.commands.typed_dice import roller_name, with_typed_dice
from gurps_desk.qt.apply_in_play import apply_in_play
from gurps_desk.qt.combat.choice_button import ChoiceButton, choice_shortcut
from gurps_desk.qt.combat.form_keys import FormKeys, KeyBindings
from gurps_desk.qt.combat.prompt_answers import (
    RollGridRow,
    asked_rows,
    chance_and_margin,
    row_labels,
)
from gurps_desk.qt.combat.prompt_hints import dice_placeholder, hint_text, option_keys
from gurps_desk.qt.combat.target_number import TargetNumber
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import native_keys, push_button
from gurps_desk.qt.widgets.choice_boxes import ModifierBox
from gurps_desk.qt.widgets.columns import Columns
from gurps_desk.qt.widgets.labels import caption_label, escape_mnemonic, plain_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of, row_of, set_tab_order
from gurps_desk.qt.widgets.theme import styled


class PromptView(QWidget):
    edited = Signal()
    """The choice, an option or the hex has changed."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.prompt = Prompt("choice", "", "")
        self.step: object = None
        """Identifies the current prompt. What has been typed is kept while this stays the same."""
        self.chosen = ""
        self._hex: Hex | None = None
        self.choices: dict[str, ChoiceButton] = {}
        self.options: dict[str, QCheckBox] = {}
        self.rows: list[RollGridRow] = []
        self._asked: list[int] = []
        self._keys = FormKeys(self, self._bindings)
        self.title, self.hint = plain_label(role="heading", wrap=True), plain_label(tone="muted", wrap=True)
        self._choices, self._options, self._rows = Columns(21, fill=3), Columns(24), Columns(26)
        self.figures, self.refusal = TargetNumber(desk), plain_label(role="error", wrap=True)
        self.dice, self.modifier = styled(QLineEdit(), "heading"), ModifierBox("GM's modifier")
        self.dice.setAccessibleName("Dice")
        self.dice.setMaximumWidth(self.fontMetrics().horizontalAdvance("n") * 54)
        self.go = push_button("", self._answer, primary=True)
        self.rest = push_button(
            f"Roll the Rest  ({native_keys('Ctrl+Enter')})", partial(self._answer, then_the_rest=True)
        )
        self.rest.setToolTip("Roll this, and then every roll that follows from it")
        self.skip = push_button(f"Skip  ({native_keys('Alt+S')})", self._skip)
        self.cancel = push_button("Cancel  (Esc)", partial(self._play, "Cancel", engine.cancel))
        self.stop = push_button(
            f"Stop the Clock  ({native_keys('Alt+K')})", partial(self._play, "Stop the clock", game_clock.stop_clock)
        )
        self._exit_buttons = Columns(23)
        self._keys.watch(self.dice, self.modifier, self.go, self.rest, self.skip, self.cancel, self.stop)
        self._lay_out()
        self.modifier.valueChanged.connect(self._show_numbers)
        self.dice.textEdited.connect(self._on_text_edited)

    def show_prompt(self, campaign: Campaign, prompt: Prompt, answered: int) -> None:
        offered = [each.key for each in (*prompt.choices, *prompt.options)]
        self._asked = asked_rows(campaign, prompt)
        step = (campaign.agenda[0].task, answered, prompt.key, offered, self._asked)
        self.prompt = prompt
        if step != self.step:
            self.step = step
            self._build_fields(campaign)
        for row, place in zip(self.rows, self._asked, strict=True):
            row.prompt = prompt.rows[place]
        roller = "" if prompt.asks_distances else roller_name(campaign, prompt)
        self.title.setText(" · ".join(filter(None, (roller, prompt.title))))
        passing = game_clock.clock_is_running(campaign)
        exits = {self.rest: True, self.skip: True, self.cancel: engine.can_cancel(campaign), self.stop: passing}
        buttons = [button for button, offered in exits.items() if offered]
        self._exit_buttons.widen_for(buttons, self._exit_buttons.letters)
        self._exit_buttons.hold(buttons)
        self._show_numbers()

    def preselect(self, choice: str, modifier: int) -> None:
        """Fill in what was asked for before the prompt opened."""
        self.modifier.setValue(modifier)
        if choice in self.choices:
            self._choose(choice)

    @property
    def destination(self) -> Hex | None:
        """Where the answer, as it stands, would take the character on the map."""
        if self.prompt.hexes and not self.prompt.moving_options:
            return self.prompt.hexes[list(self.choices).index(self.chosen)]
        moves = any(self.options[key].isChecked() for key in self.prompt.moving_options)
        return (self._hex or self.prompt.hexes[0]) if moves and self.prompt.hexes else None

    def choose_hex(self, place: Hex) -> None:
        """Choose a hex, and the choice or option that moves there. Choosing the same hex again unticks the option."""
        if not self.prompt.moving_options:
            self._choose(list(self.choices)[self.prompt.hexes.index(place)])
            return
        moving, self._hex = place != self.destination, place
        for number, key in enumerate(self.prompt.moving_options):
            if not (moving and (number or self.destination)):
                self.options[key].setChecked(moving)
        self._choose(self.chosen)

    def first_field(self) -> QWidget:
        if self.rows:
            return next((row for row in self.rows if row.own_dice), self.rows[0]).dice
        return self.go if self.prompt.kind == "choice" else self.dice

    def _lay_out(self) -> None:
        caption = caption_label("&Modifier", self.modifier, "caption")
        self._modifier_parts = (caption, self.modifier)
        entry = row_of((self.dice, 10), self.go, caption, self.modifier)
        entry.addStretch(1)
        question = (self.title, self._choices, self._options, self.figures, self._rows, self.hint)
        column_of(*question, entry, self.refusal, None, self._exit_buttons, on=self, margins=0, spacing=5)

    def _build_fields(self, campaign: Campaign) -> None:
        prompt = self.prompt
        self.chosen, self._hex = prompt.likely, None
        self.choices = {each.key: ChoiceButton() for each in prompt.choices}
        for choice, button in zip(prompt.choices, self.choices.values(), strict=True):
            button.show_choice(choice, None, chosen=False)
            button.clicked.connect(lambda _, key=choice.key: self._choose(key))
        keys = option_keys(prompt)
        self.options = {
            each.key: QCheckBox(f"{escape_mnemonic(each.label)}  ({native_keys(keys[each.key])})")
            for each in prompt.options
        }
        for box in self.options.values():
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            box.toggled.connect(self._show_numbers)
        labels = row_labels(campaign, prompt)
        self.rows = [RollGridRow(campaign, prompt.rows[place], labels[place]) for place in self._asked]
        for row in self.rows:
            row.choice.activated.connect(self._show_numbers)
            row.dice.textEdited.connect(self._on_text_edited)
            row.dice.entered.connect(self._show_hint)
            self._keys.watch(row.dice)
        self._keys.watch(*self.options.values())
        for columns, offered, letters in ((self._choices, self.choices, 21), (self._options, self.options, 24)):
            columns.widen_for(list(offered.values()), letters)
            columns.replace(list(offered.values()))
        self._rows.letters = max((row.letters for row in self.rows), default=1)
        self._rows.replace(self.rows)
        # Unlike `clear`, this leaves the field nothing to undo, so Ctrl+Z takes back the last answer.
        self.dice.setText("")
        self.dice.setVisible(prompt.kind in ("success", "dice"))
        with QSignalBlocker(self.modifier):
            self.modifier.setValue(0)
        self._modifier_parts[0].setText("&Modifier for all" if self.rows else "&Modifier")
        for part in self._modifier_parts:
            part.setVisible(not prompt.asks_distances and (prompt.kind != "choice" or prompt.target() is not None))
        self._refuse("")
        fields = [field for row in self.rows for field in (row.choice, row.dice)]
        set_tab_order([*self.options.values(), self.figures.number, *fields, self.dice, self.go, self.modifier])

    def _answer_without_dice(self) -> Answer:
        options = tuple(key for key, box in self.options.items() if box.isChecked())
        return Answer(choice=self.chosen, options=options, modifier=self.modifier.value(), hex=self._hex)

    def _show_numbers(self) -> None:
        prompt, given = self.prompt, self._answer_without_dice()
        for choice in prompt.choices:
            target = prompt.target(choice.key, given.options, given.modifier)
            self.choices[choice.key].show_choice(choice, target, chosen=choice.key == self.chosen)
        target = prompt.target(given.choice, given.options, given.modifier)
        self.figures.setVisible(target is not None or prompt.kind == "dice")
        if target:
            chance, by = chance_and_margin(prompt, target)
            self.figures.show_target(prompt.title, target, f"{chance} to succeed{by}")
        elif prompt.kind == "dice":
            self.figures.show_dice(prompt.dice, prompt.meanings)
        for row in self.rows:
            row.show_target(given.modifier)
        own = engine.dice_mode(self._desk.campaign, prompt) == "own"
        self.dice.setPlaceholderText(dice_placeholder(prompt, self.chosen, own_dice=own))
        rolls = not own and not self.dice.text().strip() and (prompt.needs_dice(self.chosen) or bool(self.rows))
        self.go.setText(f"{'Roll' if rolls and not prompt.asks_distances else 'Accept'}  (Enter)")
        self._show_hint()
        self.edited.emit()

    def _show_hint(self) -> None:
        """Show the prompt's hint. In a grid, also show the working of the focused row."""
        focused = (each for each in self.rows if self.focusWidget() in (each.dice, each.choice))
        row = next(chain(focused, self.rows), None)
        lines = (row.working(self.modifier.value()) if row else "", hint_text(self.prompt, self.chosen))
        show_or_hide(self.hint, "\n".join(filter(None, lines)))

    def _bindings(self) -> KeyBindings:
        prompt = self.prompt
        bindings: dict[str, Callable[[], object]] = {
            "Enter": self._answer,
            "Ctrl+Enter": self.rest.click,
            "Alt+S": self._skip,
            "Esc": self._escape,
            **({"Alt+K": self.stop.click} if self.stop.isVisible() else {}),
            **{
                choice_shortcut(each): partial(self._choose_by_shortcut, choice_shortcut(each))
                for each in prompt.choices
                if choice_shortcut(each)
            },
            **{keys: self.options[option].toggle for option, keys in option_keys(prompt).items()},
        }
        moves = {"Up": partial(self._move, -1), "Down": partial(self._move, 1)}
        return bindings if self.modifier.hasFocus() else bindings | moves

    def _move(self, by: int) -> None:
        if self.rows:
            place = next((n for n, row in enumerate(self.rows) if row.dice.hasFocus()), 0)
            self.rows[(place + by) % len(self.rows)].dice.setFocus(Qt.FocusReason.TabFocusReason)
        elif self.choices:
            self._step_among(list(self.choices), by)

    def _choose_by_shortcut(self, shortcut: str) -> None:
        """Select the choice with this shortcut. Choices that share one, such as two parries, are cycled through."""
        self._step_among([each.key for each in self.prompt.choices if choice_shortcut(each) == shortcut], 1)

    def _step_among(self, keys: list[str], by: int) -> None:
        self._choose(keys[(keys.index(self.chosen) + by) % len(keys)] if self.chosen in keys else keys[0])

    def _choose(self, key: str) -> None:
        self.chosen = key
        self._show_numbers()
        self.first_field().setFocus()

    def _on_text_edited(self) -> None:
        self._refuse("")
        self._show_numbers()

    def _escape(self) -> None:
        if isinstance(field := self.focusWidget(), QLineEdit) and field.text():
            field.setText("")
            self._on_text_edited()
        elif self.cancel.isVisible():
            self.cancel.click()

    def _answer(self, *, then_the_rest: bool = False) -> None:
        prompt, dice = self.prompt, self._desk.dice
        owed = [row.dice for row in self.rows if row.own_dice and not row.dice.text().strip()]
        if owed and self.focusWidget() not in owed:
            owed[0].setFocus()
            return
        if (given := self._read_answer()) is None:
            return

        def operation(campaign: Campaign) -> Campaign:
            campaign = engine.answer(campaign, answers.roll_answer(prompt, dice, given))
            return engine.roll_the_rest(campaign, dice) if then_the_rest else campaign

        self._play("Roll the rest" if then_the_rest else prompt.title, operation)

    def _read_answer(self) -> Answer | None:
        """The answer as filled in. If a field is invalid, show the reason there and return None."""
        campaign, given = self._desk.campaign, self._answer_without_dice()
        field, label, rows = self.dice, "", [Answer(modifier=given.modifier)] * len(self.prompt.rows)
        try:
            for row, place in zip(self.rows, self._asked, strict=True):
                field, label = row.dice, f"{row.label}: " if row.dice.text().strip() else ""
                rows[place] = with_typed_dice(campaign, row.prompt, field.text(), row.given(given.modifier))
            return Answer(rows=tuple(rows)) if rows else with_typed_dice(campaign, self.prompt, field.text(), given)
        except DeskError as error:
            self._refuse(f"{label}{error}", field)
            return None

    def _skip(self) -> None:
        self._play(f"Skip {self.prompt.title}", lambda campaign: engine.answer(campaign, Answer(skipped=True)))

    def _play(self, label: str, operation: Operation) -> None:
        # The next question may look just like this one, and must still start blank.
        step, self.step = self.step, None
        if (reason := apply_in_play(self._desk, label, operation)) or (self.step is None and self.isVisible()):
            self.step = step
            self._refuse(reason)

    def _refuse(self, reason: str, at: QLineEdit | None = None) -> None:
        show_or_hide(self.refusal, reason)
        for field in (self.dice, *(row.dice for row in self.rows)):
            styled(field, tone="bad" if field is at else "")
            field.setAccessibleDescription(reason if field is at else "")
        if at:
            at.setFocus()
            at.selectAll()
