"""Translating keyboard shortcuts for each platform.

The code names keys as they are on Linux, such as `F8` or `Ctrl+Del`. `action` and `native_keys` translate them.
On a Mac, Qt's Ctrl is ⌘, its Alt is ⌥ and its Meta is ⌃.
"""

import re
import sys

from PySide6.QtGui import QKeyEvent, QKeySequence

SYSTEM = sys.platform

_MAC_LETTERS = {
    "F1": "E",
    "F2": "R",
    "F3": "O",
    "F4": "P",
    "F5": "G",
    "F6": "S",
    "F7": "B",
    "F8": "N",
    "F9": "F",
    "F11": "L",
    "Ins": "A",
}
"""The letter that replaces each key, with ⌥⌘. A Mac laptop has no Insert, and its top row sets screen and sound."""
_MAC_ALTERNATIVES = {"Del": "Backspace", "Enter": "Return"}
"""Alternatives for keys that a Mac laptop can type only with fn."""
_MAC_MODIFIERS = {"Meta": "⌃", "Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}
"""The modifiers' symbols, in the order in which Apple writes them."""
_MAC_SIGNS = {
    "Backspace": "⌫",
    "Return": "↩",
    "Up": "↑",
    "Down": "↓",
    "Left": "←",
    "Right": "→",
    "PgUp": "fn↑",
    "PgDown": "fn↓",
}
_REPLACED = {
    # Spotlight takes ⌘Space.
    "darwin": {"Ctrl+Space": "Ctrl+Alt+K"},
    # Ctrl+Alt is AltGr, with which Z types a letter on a Polish keyboard.
    "win32": {"Ctrl+Alt+Z": "Ctrl+U"},
}


def on_a_mac() -> bool:
    return SYSTEM == "darwin"


def key_sequences(keys: str) -> list[QKeySequence]:
    """This platform's key sequences for shortcuts such as `F8; Alt+Right`. The first is the one to display."""
    names = (name for each in keys.split("; ") if each for name in _platform_shortcuts(each))
    return [QKeySequence(name) for name in dict.fromkeys(names)]


def shortcut_text(keys: QKeySequence) -> str:
    """A shortcut as text to display. Qt's own text for a Mac uses symbols, such as ⇞, that are on no laptop's keys."""
    text = keys.toString()
    if not on_a_mac():
        return text
    *held, key = re.split(r"(?<=\w)\+", text)
    return "".join(sign for name, sign in _MAC_MODIFIERS.items() if name in held) + _MAC_SIGNS.get(key, key)


def alt_name() -> str:
    return _MAC_MODIFIERS["Alt"] if on_a_mac() else "Alt"


def key_name(event: QKeyEvent) -> str:
    """The key's name, such as `Ctrl+Enter`. Keypad keys get the main keys' names, and Return is `Enter`."""
    return QKeySequence(event.keyCombination()).toString().replace("Num+", "").replace("Return", "Enter")


def is_key(event: QKeyEvent, keys: str) -> bool:
    return QKeySequence(key_name(event)) in key_sequences(keys)


def _platform_shortcuts(keys: str) -> list[str]:
    if other := _REPLACED.get(SYSTEM, {}).get(keys):
        return [other]
    if not on_a_mac():
        return [keys]
    *held, key = keys.split("+")
    if twin := _MAC_ALTERNATIVES.get(key):
        return ["+".join([*held, twin]), keys]
    if not (letter := _MAC_LETTERS.get(key)):
        return [keys]
    with_letter = "+".join([*held, "Meta" if "Ctrl" in held else "Ctrl+Alt", letter])
    # The function key works too, with fn, unless macOS takes it: F11 shows the desktop, and ⌘F5 starts VoiceOver.
    return [with_letter] if key in ("Ins", "F11") or "Ctrl" in held else [with_letter, keys]
