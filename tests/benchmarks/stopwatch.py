"""Timing a window from an input until it has painted and has nothing left to do."""

import time

from PySide6.QtCore import QAbstractEventDispatcher, QEventLoop
from PySide6.QtWidgets import QApplication

QUIET_SECONDS = 0.12
"""Work that a timer starts this soon after an input would be in the way of a quick typist's next key."""


def drain():
    """Handle events until there are none, and wait for the display to have drawn the result."""
    while busy():
        pass
    QApplication.sync()


def busy():
    """Make one pass of the event loop. Returns whether there was anything to do."""
    return QAbstractEventDispatcher.instance().processEvents(QEventLoop.ProcessEventsFlag.AllEvents)


def later_work(clock):
    """The time spent on events in the quiet spell that follows. Waiting is not counted."""
    spent, until = 0, time.monotonic() + QUIET_SECONDS
    while time.monotonic() < until:
        time.sleep(0.004)
        began = clock()
        if busy():
            drain()
            spent += clock() - began
    return spent


def until_painted(clock, act):
    began = clock()
    act()
    drain()
    return clock() - began + later_work(clock)
