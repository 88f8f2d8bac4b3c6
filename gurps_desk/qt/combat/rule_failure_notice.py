"""The notice that a rule's formula has failed in play."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from gurps_desk.model.rule import Rulebook
from gurps_desk.qt.widgets.actions import action, action_shortcut_text, tool_button
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.layouts import row_of
from gurps_desk.qt.widgets.theme import styled
from gurps_desk.rules.derived.sheet import formula_failures

_MOST_SHOWN = 2


class RuleFailureNotice(QFrame):
    """Reports each failure once, and stays until it is dismissed or the rules change."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "banner")
        self._rulebook = Rulebook()
        self._dismissed = 0
        self.label = plain_label(wrap=True)
        self.dismiss = action(self, "Dismiss", self._dismiss, "Alt+X")
        self.dismiss.setIconText(f"Dismiss ({action_shortcut_text(self.dismiss)})")
        button = tool_button(self.dismiss)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        row_of((self.label, 1), button, on=self, margins=(10, 3, 4, 3))
        self.hide()

    def watch(self, rulebook: Rulebook) -> None:
        if rulebook is not self._rulebook:
            self._rulebook, self._dismissed = rulebook, 0
        self.refresh()

    def refresh(self) -> None:
        news = list(formula_failures(self._rulebook))[self._dismissed :]
        more = f" And {len(news) - _MOST_SHOWN} more." if news[_MOST_SHOWN:] else ""
        text = f"A formula failed, and play goes on without it. {' '.join(news[:_MOST_SHOWN])}{more}" if news else ""
        if text != self.label.text():
            from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

            self.label.setText(text)
            self.setVisible(bool(text))
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def _dismiss(self) -> None:
        self._dismissed = min(self._dismissed + _MOST_SHOWN, len(formula_failures(self._rulebook)))
        self.refresh()
