"""What an import brought in, could not evaluate, and skipped."""

from collections import Counter
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QTextBrowser, QVBoxLayout, QWidget

from gurps_desk.document.import_batch import Receipt
from gurps_desk.qt.widgets.labels import plain_label
from gurps_desk.qt.widgets.theme import colour


class ImportReport(QDialog):
    foes_wanted = Signal()
    """Those just added are NPCs, which a GCS sheet does not say."""

    def __init__(self, receipts: list[Receipt], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        tally = Counter(receipt.outcome for receipt in receipts)
        self.heading = plain_label(
            ", ".join(f"{n} {outcome.lower()}" for outcome, n in sorted(tally.items())), "heading"
        )
        self.text = QTextBrowser()
        self.text.setAccessibleName("Import report")
        worst_first = sorted(receipts, key=lambda receipt: (bool(receipt.character), not receipt.unevaluated))
        self.text.setHtml("".join(map(_paragraph, worst_first)))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok)
        buttons.accepted.connect(self.accept)
        buttons.button(QDialogButtonBox.StandardButton.Ok).setDefault(True)
        who = "Them NPCs" if tally["Added"] > 1 else "This an NPC"
        self.foes = buttons.addButton(f"&Make {who}", QDialogButtonBox.ButtonRole.AcceptRole)
        self.foes.clicked.connect(self.foes_wanted)
        note = plain_label("Sheets come in as player characters.", tone="muted")
        foot = QHBoxLayout()
        foot.addWidget(note)
        foot.addWidget(buttons, 1)
        layout = QVBoxLayout(self)
        layout.addWidget(self.heading)
        layout.addWidget(self.text)
        layout.addLayout(foot)
        for each in (note, self.foes):
            each.setVisible(bool(tally["Added"]))
        lines = 10 + sum(3 + 2 * len(receipt.lacks) + len(receipt.unevaluated) for receipt in receipts)
        self.resize(self.fontMetrics().averageCharWidth() * 100, self.fontMetrics().height() * min(lines, 32))


def _paragraph(receipt: Receipt) -> str:
    def toned(words: str, tone: str) -> str:
        return f'<span style="color:{colour(tone).name()}">{escape(words)}</span>'

    lines = [
        f"<b>{toned(receipt.outcome, 'good' if receipt.character else 'bad')} {escape(receipt.name)}</b>",
        toned(receipt.summary, "muted"),
        *(f"{toned('Under this campaign’s rules:', 'warn')} {escape(line)}." for line in receipt.lacks),
        *(f"{toned('Kept, but not evaluated:', 'warn')} {escape(line)}" for line in receipt.unevaluated),
    ]
    return f'<p style="margin:6px">{"<br>".join(lines)}</p>'
