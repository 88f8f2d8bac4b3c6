"""Labels and tooltips that show users' text literally, never as markup."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from gurps_desk.core.metric import in_chosen_units
from gurps_desk.core.working import Worked
from gurps_desk.qt.widgets.theme import Tone, styled


class PlainLabel(QLabel):
    """Plain text, with its weights and lengths in the user's units."""

    def __init__(self, text: str = "", parent: QWidget | None = None) -> None:
        super().__init__(in_chosen_units(text), parent, textFormat=Qt.TextFormat.PlainText)
        self._given = text

    def setText(self, text: str) -> None:
        self._given = text
        super().setText(in_chosen_units(text))

    def clear(self) -> None:
        self.setText("")

    def follow_units(self) -> None:
        self.setText(self._given)


def plain_label(text: str = "", role: str = "", tone: Tone = "", *, wrap: bool = False) -> QLabel:
    label = PlainLabel(text)
    label.setWordWrap(wrap)
    return styled(label, role, tone)


def caption_label(text: str, control: QWidget | None, role: str = "") -> QLabel:
    """A field's caption. With a `control`, an & in `text` marks its Alt key. Otherwise the & is shown literally."""
    label = plain_label(text, role)
    if control:
        # Qt ignores a buddy that only passes the focus on.
        label.setBuddy(control.focusProxy() or control)
    return label


def error_label() -> QLabel:
    """A label for the reason that input was refused. It starts hidden: fill it with `show_or_hide`."""
    label = plain_label(role="error", wrap=True)
    label.hide()
    return label


def show_or_hide(label: QLabel, text: str) -> None:
    """Set the text, and hide the label if it is empty."""
    label.setText(text)
    label.setVisible(bool(text))


def plain_tooltip(text: str) -> str:
    """Escape `text` for a tooltip, which Qt might otherwise take for markup."""
    return f"<qt>{escape(in_chosen_units(text)).replace(chr(10), '<br>')}</qt>" if text else ""


def escape_mnemonic(text: str) -> str:
    """Escape `text` for a button, menu or tab, where a lone & would vanish."""
    return text.replace("&", "&&")


def working_tooltip(title: str, worked: Worked, shown: str = "") -> str:
    """A tooltip with a number's terms as a table. `shown`, such as `24 lb`, replaces the bare value in the heading."""
    rows = "".join(
        f'<tr><td align="right" style="white-space:pre">{escape(figure)}  </td><td>{escape(reason)}</td></tr>'
        for figure, reason in (map(in_chosen_units, row) for row in worked.rows())
    )
    heading = escape(in_chosen_units(f"{title}: {shown or worked}"))
    return f'<qt><b style="white-space:pre">{heading}</b><table cellspacing="2">{rows}</table></qt>'
