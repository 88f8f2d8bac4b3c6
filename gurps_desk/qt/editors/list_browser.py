"""A control for lists whose entries are too long to show all at once."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QTreeWidget, QTreeWidgetItem, QWidget

from gurps_desk.qt.editors.list_cards import ListSpec, add_button, in_scroll_area
from gurps_desk.qt.widgets.actions import action, tool_button
from gurps_desk.qt.widgets.labels import plain_label, plain_tooltip
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.model_form import Control, Form


class _Node(QTreeWidgetItem):
    """A tree item for one entry. Its form is created when it is first shown."""

    def __init__(self, entry: Any) -> None:
        super().__init__()
        self.entry = entry
        self.form: Form | None = None
        self.page: QWidget | None = None


def _nodes(parent: QTreeWidgetItem) -> list[_Node]:
    return [node for place in range(parent.childCount()) if isinstance(node := parent.child(place), _Node)]


def _all_nodes(parent: QTreeWidgetItem) -> list[_Node]:
    return [each for node in _nodes(parent) for each in (node, *_all_nodes(node))]


class ListBrowser(Control):
    """A tree of entries, with the form of the current one beside it."""

    def __init__(self, listing: ListSpec, entries: tuple[Any, ...], letters: int = 26) -> None:
        """`letters` is the width of the tree, in characters."""
        super().__init__()
        self._listing = listing
        self._tree = QTreeWidget()
        self._tree.setHeaderHidden(True)
        self._tree.setRootIsDecorated(False)
        self._tree.setItemsExpandable(False)
        self._tree.setAccessibleName(f"{listing.noun.capitalize()} list")
        self._root = self._tree.invisibleRootItem()
        self._pages = QStackedWidget()
        self._pages.addWidget(plain_label(listing.empty, tone="muted", wrap=True))
        self._actions: dict[str, QAction] = {}
        self._lay_out(letters)
        self._root.addChildren([self._node(entry) for entry in entries])
        self._collect_entries(self._root)
        self._tree.expandAll()
        self._tree.currentItemChanged.connect(self._show_current)
        self._tree.itemChanged.connect(self._ticked)
        if entries:
            self._tree.setCurrentItem(_nodes(self._root)[0])
        self._show_current()

    def _lay_out(self, letters: int) -> None:
        tools = QHBoxLayout()
        for name, picture, key, run in (
            ("Duplicate", "copy", "Ctrl+D", self._duplicate),
            ("Remove", "delete", "Del", self._remove),
            ("Move up", "up", "Alt+Up", partial(self._move, -1)),
            ("Move down", "down", "Alt+Down", partial(self._move, 1)),
        ):
            self._actions[name] = action(self._tree, name, run, key, picture, local=True)
            tools.addWidget(tool_button(self._actions[name]))
        tools.addStretch()
        side = QWidget()
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("n") * letters)
        finder = self._listing.finder
        adder = finder(self._entries, self._add_found) if finder else add_button(self._listing, self._add)
        if finder:
            tools.addWidget(add_button(self._listing, self._add))
        column_of(adder, self._tree, tools, on=side, margins=0)
        self.setFocusProxy(self._tree)
        row_of(side, (self._pages, 1), on=self, margins=0, spacing=12)

    def caption(self, label: str) -> bool:
        return True

    def reveal_problem(self, parent: QTreeWidgetItem | None = None) -> bool:
        for node in _nodes(parent or self._root):
            if node.form and node.form.reveal_problem():
                self._tree.setCurrentItem(node)
                return True
            if self.reveal_problem(node):
                return True
        return False

    @property
    def _current(self) -> _Node | None:
        node = self._tree.currentItem()
        return node if isinstance(node, _Node) else None

    def _node(self, entry: Any) -> _Node:
        node = _Node(entry)
        node.addChildren([self._node(inner) for inner in self._listing.inside(entry) or ()])
        return node

    def _show_current(self) -> None:
        node = self._current
        if node and not node.page:
            node.form = Form(self._listing.fields(node.entry), node.entry)
            node.form.edited.connect(partial(self._entry_edited, node))
            node.page = in_scroll_area(node.form)
            self._pages.addWidget(node.page)
        self._pages.setCurrentIndex(self._pages.indexOf(node.page) if node and node.page else 0)
        for tool in self._actions.values():
            tool.setEnabled(node is not None)
        if node and not node.parent() and self._root.childCount() <= self._listing.least:
            self._actions["Remove"].setEnabled(False)

    def _entry_edited(self, node: _Node, entry: Any) -> None:
        node.entry = entry
        if self._listing.inside(entry) is None:
            node.takeChildren()
        elif not node.childCount():
            node.addChildren([self._node(inner) for inner in self._listing.inside(entry) or ()])
        self._changed()

    def _ticked(self, node: _Node) -> None:
        switch, on, group = self._listing.switch, node.checkState(0) == Qt.CheckState.Checked, node.parent()
        for other in _nodes(group) if on and isinstance(group, _Node) and self._listing.exclusive(group.entry) else ():
            other.entry = other.entry.but(**{switch: False})
        node.entry = node.entry.but(**{switch: on})
        self._changed()

    def _add(self, entry: Any) -> None:
        """Add inside the current entry if it can hold others, and otherwise after it."""
        node, current = self._node(entry), self._current
        if current and self._listing.inside(current.entry) is not None:
            current.addChild(node)
            self._changed(node)
        else:
            self._insert(node)
        if node.form:
            node.form.begin()

    def _entries(self) -> tuple[Any, ...]:
        return tuple(node.entry for node in _nodes(self._root))

    def _add_found(self, entry: Any) -> None:
        """Add the chosen entry to the list, or tick it if it is already there."""
        if node := next((each for each in _all_nodes(self._root) if each.entry.id == entry.id), None):
            node.entry = entry
            node.setCheckState(0, Qt.CheckState.Checked)
        else:
            self._root.addChild(node := self._node(entry))
        self._changed(node)

    def _insert(self, node: _Node) -> None:
        current = self._current
        parent = (current and current.parent()) or self._root
        parent.insertChild(parent.indexOfChild(current) + 1 if current else parent.childCount(), node)
        self._changed(node)

    def _duplicate(self) -> None:
        if node := self._current:
            self._insert(self._node(self._listing.copied(node.entry)))

    def _remove(self) -> None:
        if node := self._current:
            (node.parent() or self._root).removeChild(node)
            self._changed()

    def _move(self, step: int) -> None:
        if node := self._current:
            parent = node.parent() or self._root
            place = parent.indexOfChild(node)
            if 0 <= place + step < parent.childCount():
                parent.removeChild(node)
                parent.insertChild(place + step, node)
                self._changed(node)

    def _changed(self, chosen: _Node | None = None) -> None:
        self._tree.blockSignals(True)
        entries = self._collect_entries(self._root)
        self._tree.blockSignals(False)
        self._tree.expandAll()
        if chosen:
            self._tree.setCurrentItem(chosen)
        self._show_current()
        self.edited.emit(entries)

    def _collect_entries(self, parent: QTreeWidgetItem) -> tuple[Any, ...]:
        """Collect the entries under `parent` from the tree, updating each node's text and form."""
        listing = self._listing
        for node in _nodes(parent):
            if (inner := self._collect_entries(node)) != (listing.inside(node.entry) or ()):
                node.entry = listing.holding(node.entry, inner)
            if node.form and node.form.value is not node.entry:
                node.form.load(node.entry)
            node.setText(0, title := listing.title(node.entry))
            node.setToolTip(0, plain_tooltip(title))
            if listing.switch and listing.inside(node.entry) is None:
                on = getattr(node.entry, listing.switch)
                node.setCheckState(0, Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)
        return tuple(node.entry for node in _nodes(parent))
