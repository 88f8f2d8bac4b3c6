"""The options of `simulate`. They are read as text, so that a bad value gets a one-line error and not the usage."""

from argparse import ArgumentParser


def add_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("campaign", nargs="?", metavar="CAMPAIGN", help="plays its fight as it stands, or an encounter")
    add("--encounter", metavar="NAME", help="the prepared encounter that the party meets")
    add("--side", nargs="+", action="append", default=[], metavar="FILE", help="one side's sheets; give two or more")
    add("--fights", default="1000", metavar="N", help="how many to play (default: 1000)")
    add("--seed", default="1", metavar="S", help="one seed gives one result (default: 1)")
    add("--jobs", metavar="N", help="how many processes share the work (default: one for each core, up to 8)")
    add("--rules", metavar="PRESET", help="the rules to use, such as 4e, 3e or all")
    add("--versus", metavar="PRESET", help="play the same fights under these rules too, and report the difference")
    add("--distance", metavar="YARDS", help="how far apart the sides begin (default: within reach)")
    add("--tactics", metavar="STYLE", help="for everyone: plain, steady, reckless, cautious or skirmisher")
    add("--minor", action="store_true", help="everyone drops at 0 HP, as minor foes do")
    add("--rounds", metavar="N", help="the rounds after which a fight is stopped (default: 100)")
    form = command.add_mutually_exclusive_group().add_argument
    form("--json", action="store_true", help="print one object")
    form("--show", metavar="N", help="print the log of that one fight instead")
