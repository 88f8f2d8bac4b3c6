"""A dialog that asks for one name."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from gurps_desk.qt.widgets.form_dialog import FormDialog


class NameDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        verb: str,
        use: Callable[[str], str],
        name: str = "",
        known: Sequence[str] = (),
    ) -> None:
        """`use` is given the name, and returns the reason if it is refused. `known` names are listed to pick from."""
        super().__init__(parent, title, "", verb)
        self._use = use
        self._text: Callable[[], str]
        if known:
            field = self.suggestion_field("&Name", "Pick one, or type a new one")
            field.box.suggest(list(known))
            field.box.setCurrentIndex(field.box.findText(name))
            self._text = field.text
        else:
            self._text = self.text_field("&Name", name).text

    def apply_change(self) -> str:
        return self._use(self._text())
