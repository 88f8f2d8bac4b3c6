from collections import defaultdict

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu


def test_no_two_entries_of_a_menu_share_a_letter(window):
    for place in ("sheet", "rules", "campaign", "combat"):
        window.go_to(place)
    sharing = defaultdict(list)
    for menu in (window.menuBar(), *window.findChildren(QMenu)):
        for entry in menu.actions():
            if letter := QKeySequence.mnemonic(entry.text()).toString():
                sharing[menu, letter].append(entry.text())
    assert sharing
    assert [entries for entries in sharing.values() if entries[1:]] == []
