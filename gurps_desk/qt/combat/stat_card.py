"""The selected combatant's stat card, and the line of reminders that are due."""

from html import escape

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QTextBrowser

from gurps_desk.core.metric import in_chosen_units
from gurps_desk.play.views.combatant_status import status_notes
from gurps_desk.play.views.stat_card import CardEntry, stat_card
from gurps_desk.qt.widgets.labels import plain_tooltip
from gurps_desk.qt.widgets.theme import colour, styled
from gurps_desk.rules.derived.sheet import Sheet

_DELAY_MS = 80
_LONGEST_NOTE = 4000
_SHORT_NOTES = 400
_TWO_COLUMN_LETTERS = 90


class StatCardView(QTextBrowser):
    """The stat card. It fills after a short delay, so that it slows neither a turn nor stepping through the order."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Stat card")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setPlaceholderText("Select a combatant to see its traits, spells and notes.")
        self._sheet: Sheet | None = None
        self._markup = ""
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._fill)

    def show_sheet(self, sheet: Sheet | None) -> None:
        if sheet is not self._sheet:
            self._sheet = sheet
            self._timer.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._timer.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.LocaleChange) and self.isVisible():
            self._timer.start()

    def _fill(self) -> None:
        # Unchanged HTML is not set again, so the scroll position survives when the combatant is hit.
        wide = self.width() >= self.fontMetrics().horizontalAdvance("n") * _TWO_COLUMN_LETTERS
        if (markup := in_chosen_units(_markup(self._sheet, wide)) if self._sheet else "") != self._markup:
            self._markup = markup
            self.setHtml(markup)


class ReminderLine(QLabel):
    """The reminders, on one line to leave room for the turn order. The tooltip has the full text."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        styled(self, tone="warn")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.lines: list[str] = []
        self.hide()

    def show_reminders(self, reminders: list[CardEntry]) -> None:
        if (lines := [f"{name} · {' '.join(text.split())}" for name, text in reminders]) != self.lines:
            self.lines = lines
            self.setToolTip(plain_tooltip("\n".join(lines)))
            self.setAccessibleName(" ".join(("Left to you.", *lines)))
            self.setVisible(bool(lines))
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        text = in_chosen_units("   ".join(self.lines))
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width()))


def _markup(sheet: Sheet, two_columns: bool) -> str:
    card, status = stat_card(sheet), escape(", ".join(status_notes(sheet)))
    stats = " · ".join(escape(each).replace(" ", "&nbsp;") for each in card.stats)
    for_the_gm = (
        _section("Left to you", "warn", _entries_html(card.left_to_gm)),
        _section("Spells whose effects are left to you", "warn", _names_html(card.spells_left_to_gm)),
        _section("Spells", "muted", _names_html(card.spells)),
    )
    notes = _section("Notes and tactics", "muted", _entries_html(card.notes))
    the_rest = (
        _section("Applied for you", "good", _names_html(card.applied)),
        _section("Attacks", "muted", _names_html([f"{name} {damage}" for name, damage in card.attacks])),
        _section("Other traits, not applied in a fight", "muted", _names_html(card.other_traits)),
    )
    left, right = "".join(for_the_gm), "".join(the_rest)
    warning = f'<span style="color:{colour("warn").name()}">{status}</span>'
    heading = f"<div><b>{escape(card.name)}</b> &nbsp; {stats} &nbsp; {warning}</div>"
    if not (two_columns and (left or notes) and right):
        # Long notes would push the attacks out of sight.
        return heading + left + (right + notes if len(notes) > _SHORT_NOTES else notes + right)
    cells = f'<td width="52%" style="padding-right:16px">{left}{notes}</td><td>{right}</td>'
    return f'{heading}<table width="100%"><tr>{cells}</tr></table>'


def _section(heading: str, tone: str, body: str) -> str:
    return body and f'<div style="margin-top:4px; color:{colour(tone).name()}"><b>{heading}</b></div>{body}'


def _entries_html(entries: list[CardEntry]) -> str:
    def line(name: str, text: str) -> str:
        shown = text if len(text) <= _LONGEST_NOTE else f"{text[:_LONGEST_NOTE]}…"
        return (
            f"<div><b>{escape(name)}</b>{': ' if name and text else ''}{escape(shown).replace(chr(10), '<br>')}</div>"
        )

    return "".join(line(*each) for each in entries)


def _names_html(names: list[str]) -> str:
    return f"<div>{escape('; '.join(names))}</div>" if names else ""
