"""Which rule outranks which, and the order in which their adjustments apply."""

from gurps_desk.model.effect import Adjustment
from gurps_desk.model.rule import Rule, Rulebook

_ORDER = ("define", "add", "multiply", "round_down", "round_up", "at_most", "at_least", "forbid")


def in_layers(book: tuple[Rule, ...], own: Rule | None, house: tuple[Rule, ...]) -> list[Rule]:
    copies: dict[str, list[Rule]] = {rule.id: [] for rule in book}
    above = [own] if own else []
    for rule in house:
        copies.get(rule.in_place_of, above).append(rule)
    set_aside = {name for rule in house for name in rule.replaces}
    beneath = (each for rule in book if rule.id not in set_aside for each in copies[rule.id] or (rule,))
    return [rule for rule in (*beneath, *above) if rule.id not in set_aside]


def weakest_first(rulebook: Rulebook, rules: list[Rule]) -> tuple[Rule, ...]:
    """Ordered by settlements and ids alone, so the order of switching rules on never matters."""
    waiting, ordered = sorted(rules, key=lambda rule: rule.id), []
    while waiting:
        ids = {rule.id for rule in waiting}
        beaten = {each.over for each in rulebook.settlements if each.winner in ids}
        strongest = next((rule for rule in waiting if rule.id not in beaten), waiting[0])
        waiting = [rule for rule in waiting if rule is not strongest]
        ordered.append(strongest)
    return tuple(reversed(ordered))


def adjustment_sort_key(book: set[str], ruled: tuple[Adjustment, Rule]) -> tuple[int, int, int]:
    """The sort key for a slot's adjustments: by kind of step, then so that the later layer decides.

    The later layer rounds first, leaving the others nothing to round, and applies its bounds last.
    """
    effect, rule = ruled
    place = _ORDER.index(effect.do)
    layer = 0 if rule.id in book else 1 if rule.in_place_of else 2
    if effect.do in ("round_down", "round_up"):
        return _ORDER.index("round_down"), -layer, place
    if effect.do in ("at_most", "at_least"):
        return _ORDER.index("at_most"), layer, place
    return place, 0, 0
