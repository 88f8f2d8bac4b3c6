"""How two versions of a rule differ, in plain words."""

from collections.abc import Iterator, Sequence

from gurps_desk.core.formula import value_text
from gurps_desk.document.rules.settings_text import audience_text, replaced_rule_names, setting_value_text, trait_lines
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.effect import Effect, Table
from gurps_desk.model.rule import Rule
from gurps_desk.rules.evaluation.ruleset import RuleSet, rules_with
from gurps_desk.rules.rule_text import describe_rule_effect

_MOST_ROWS_LISTED = 6


def rule_differences(old: Rule, new: Rule, campaign: Campaign) -> list[str]:
    """A sentence or two for each thing that putting `new` in place of `old` would change."""
    book = campaign.rulebook
    was, now = rules_with(book, old), rules_with(book, new)
    found = [
        *_difference("Name", old.name, new.name),
        *_difference("Switch", *("on" if rule.on else "off" for rule in (old, new))),
        *_difference("Applies to", audience_text(old.audience, campaign), audience_text(new.audience, campaign)),
        *_setting_changes(old, new),
        *(f"Dropped: {line}" for line in _only_in(trait_lines(old, was), trait_lines(new, now))),
        *(f"New: {line}" for line in _only_in(trait_lines(new, now), trait_lines(old, was))),
        *_effect_changes(old, new, was, now),
        *_figure_changes(old, new),
        *_difference("Sets aside", *(", ".join(replaced_rule_names(rule, book)) for rule in (old, new))),
        *_difference("Applies only to those with", *(", ".join(map(now.name_of, rule.needs)) for rule in (old, new))),
        *([f"New summary: {new.summary or 'none'}"] if old.summary != new.summary else []),
        *(f"Ruling dropped: {ruling}" for ruling in _only_in(old.rulings, new.rulings)),
        *(f"New ruling: {ruling}" for ruling in _only_in(new.rulings, old.rulings)),
        *_difference("Page", old.page, new.page),
        *(["Its worked examples differ."] if old.examples != new.examples else []),
    ]
    return found or ([] if old == new else ["Only details differ, such as the order of its parts."])


def _difference(what: str, old: str, new: str) -> Iterator[str]:
    if old != new:
        yield f"{what}: {new or 'none'}, instead of {old or 'none'}."


def _only_in(these: Sequence[str], those: Sequence[str]) -> list[str]:
    known = set(those)
    return [each for each in these if each not in known]


def _setting_changes(old: Rule, new: Rule) -> Iterator[str]:
    before = {setting.id: setting for setting in old.settings}
    for setting in new.settings:
        if (earlier := before.pop(setting.id, None)) is None:
            yield f"New setting: {setting.label}, set to {setting_value_text(setting)}."
        elif setting_value_text(earlier) != setting_value_text(setting):
            yield from _difference(setting.label, setting_value_text(earlier), setting_value_text(setting))
        elif earlier != setting:
            value = setting_value_text(setting)
            yield f"{setting.label}: stays at {value}, but its wording or the values allowed differ."
    yield from (f"Setting dropped: {setting.label}." for setting in before.values())


def _figure_changes(old: Rule, new: Rule) -> Iterator[str]:
    for name, figure in new.figures.items():
        if name in old.figures:
            yield from _difference(f"How {figure.label} is worked out", old.figures[name].formula, figure.formula)


def _effect_changes(old: Rule, new: Rule, was: RuleSet, now: RuleSet) -> Iterator[str]:
    removed, added = _effects_only_in(old, new), _effects_only_in(new, old)
    for key, effect in added.items():
        earlier = removed.pop(key, None)
        if earlier is None:
            yield f"New: {describe_rule_effect(effect, now, new)}"
        elif isinstance(effect, Table) and isinstance(earlier, Table) and earlier.rows != effect.rows:
            yield _table_change(earlier, effect)
        elif describe_rule_effect(earlier, was, old) == describe_rule_effect(effect, now, new):
            yield f"Differs in a detail: {describe_rule_effect(effect, now, new)}"
        else:
            yield f"Was: {describe_rule_effect(earlier, was, old)}\nBecomes: {describe_rule_effect(effect, now, new)}"
    yield from (f"Dropped: {describe_rule_effect(effect, was, old)}" for effect in removed.values())


def _effects_only_in(rule: Rule, other: Rule) -> dict[tuple[str, int], Effect]:
    """The effects of `rule` that `other` lacks, keyed by slot or id so that two versions of an effect pair up."""
    shared = {effect.model_dump_json() for effect in other.effects}
    by_subject: dict[str, list[Effect]] = {}
    for effect in rule.effects:
        if effect.model_dump_json() not in shared:
            by_subject.setdefault(getattr(effect, "slot", "") or getattr(effect, "id", ""), []).append(effect)
    return {(subject, n): effect for subject, effects in by_subject.items() for n, effect in enumerate(effects)}


def _table_change(old: Table, new: Table) -> str:
    before, after = ([", ".join(map(value_text, row)) for row in table.rows] for table in (old, new))
    lines = [f"loses the row {row}" for row in _only_in(before, after)]
    lines += [f"gains the row {row}" for row in _only_in(after, before)]
    if len(lines) > _MOST_ROWS_LISTED:
        lines[_MOST_ROWS_LISTED - 1 :] = [f"and has {len(lines) - _MOST_ROWS_LISTED + 1} more such changes"]
    return f"The table {new.name} {'; '.join(lines) or 'has its rows in another order'}."
