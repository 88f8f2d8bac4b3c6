"""The frame that shows the prompt, the attack card or, when there is neither, the latest result."""

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.qt.widgets.labels import plain_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of
from gurps_desk.qt.widgets.theme import Tone, styled

_TONES: dict[str, Tone] = {"success": "good", "failure": "bad", "injury": "bad"}


class PageFrame(QFrame):
    def __init__(self) -> None:
        super().__init__()
        styled(self, "active-card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.page: QWidget | None = None
        self._inside = column_of(on=self, margins=(10, 6, 10, 8))
        self.result, self.hint = plain_label(role="heading", wrap=True), plain_label(role="caption", wrap=True)
        self._result_page = QWidget()
        column_of(self.result, self.hint, on=self._result_page, margins=0, spacing=3)

    def show_page(self, page: QWidget) -> None:
        if page is not self.page:
            if self.page:
                self.page.hide()
            if self._inside.indexOf(page) < 0:
                self._inside.addWidget(page)
            self.page = page
            page.show()

    def show_result(self, campaign: Campaign) -> None:
        self.show_page(self._result_page)
        last = campaign.log[-1] if campaign.log else None
        show_or_hide(styled(self.result, tone=_TONES.get(last.kind if last else "", "")), last.text if last else "")
        self.hint.setText(
            "When a foe attacks, pick a defense or type the hit. To act again, pick an attack or a spell."
            if campaign.fight
            else "A fight begins when you attack, defend or take a hit. Every roll takes real dice too."
        )
