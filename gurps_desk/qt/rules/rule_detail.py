"""One rule in full: what it does, our rulings, its settings, conflicts and examples."""

from collections.abc import Iterable
from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QWidget

from gurps_desk.core.formula import value_text
from gurps_desk.document.authoring.other_rules_steps import changed_step_lines
from gurps_desk.document.rulebook import book_rules, rules_in_force, set_aside_by, with_conflict_settled
from gurps_desk.document.rules.builtin_updates import shipped_version
from gurps_desk.document.rules.rule_mistakes import mistakes_in
from gurps_desk.document.rules.settings_text import replaced_rule_names, trait_lines
from gurps_desk.model.effect import Plain, Table
from gurps_desk.model.rule import Rule
from gurps_desk.play.trial.examples import try_examples
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.rules.change_preview import conflict_text
from gurps_desk.qt.rules.rule_settings import Propose, RuleSettings
from gurps_desk.qt.rules.rule_switches import rule_set_name
from gurps_desk.qt.widgets.actions import push_button
from gurps_desk.qt.widgets.labels import escape_mnemonic, plain_label, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of, row_of
from gurps_desk.qt.widgets.theme import Tone, styled
from gurps_desk.rules.evaluation.conflicts import Conflict, conflicts
from gurps_desk.rules.evaluation.ruleset import rules_with
from gurps_desk.rules.packs import edition, house_packs
from gurps_desk.rules.rule_text import describe_rule_effect

_HOW_TO_CHANGE = "Edit makes a copy that takes its place. One Step changes just one of these."
_MOST_MISTAKES = 5


class RuleDetail(QFrame):
    def __init__(self, desk: Desk, rule: Rule, propose: Propose) -> None:
        super().__init__()
        styled(self, "card")
        self.rule = rule
        self._desk, self._propose = desk, propose
        self.settings = RuleSettings(desk, rule, propose)
        self._state, self._conflicts = plain_label(role="badge"), QWidget()

        self._layout = layout = column_of(on=self, margins=(18, 14, 18, 14), spacing=7)
        top = row_of((plain_label(rule.name, "title", wrap=True), 1))
        top.addWidget(self._state, 0, Qt.AlignmentFlag.AlignVCenter)
        layout.addLayout(top)
        rulebook = desk.campaign.rulebook
        is_book = book_rules(rulebook).get(rule.id) is rule
        source = " · ".join(filter(None, (edition(rulebook.edition).name, rule.page))) if is_book else _provenance(rule)
        layout.addWidget(plain_label(source, "caption", wrap=True))
        if replaced := replaced_rule_names(rule, rulebook):
            layout.addWidget(plain_label(f"It takes the place of: {', '.join(replaced)}.", "caption", wrap=True))
        if rule.summary:
            layout.addWidget(_prose(rule.summary))
        self._mistakes = plain_label(tone="bad", wrap=True)
        layout.addWidget(self._mistakes)
        self._is_own = not (is_book or rule.origin)
        self._changed_steps = plain_label(tone="warn", wrap=True)
        layout.addWidget(self._changed_steps)
        layout.addWidget(self._conflicts)
        if rule.rulings:
            caption = "Where the rule is silent, GURPS Desk decides as follows." if rule.origin else ""
            self._add_heading("Our rulings", caption)
        for ruling in rule.rulings:
            self._add_bullet("•", "muted", ruling)
        if not is_book:
            self._add_heading("Settings")
            layout.addWidget(self.settings)
        if not rule.origin:
            self._add_heading("What it does", _HOW_TO_CHANGE if is_book else "")
            rules = rules_in_force(rulebook) if is_book else rules_with(rulebook, rule)
            for effect in rule.effects:
                self._add_bullet("•", "muted", describe_rule_effect(effect, rules, rule))
            if rule.audience.kind == "trait":
                self._add_heading("The trait", f"The rule applies to whoever has {rule.audience.name}.")
                for line in trait_lines(rule, rules):
                    self._add_bullet("•", "muted", line)
        for table in (effect for effect in rule.effects if isinstance(effect, Table)):
            self._add_heading(table.name)
            layout.addWidget(_table(table))
        self._add_examples(rule)
        layout.addStretch()

    def show_rule(self, rule: Rule) -> None:
        self.rule = rule
        successor = set_aside_by(self._desk.campaign.rulebook).get(rule.id) if rule.on else None
        self._state.setText(f"Set aside by {successor.name[:40]}" if successor else "On" if rule.on else "Off")
        styled(self._state, tone="good" if rule.on and not successor else "muted")
        self.settings.show_rule(rule)
        found = mistakes_in(rule, self._desk.campaign) if self._is_own else []
        show_or_hide(self._mistakes, "\n".join(f"Mistake: {each}" for each in found[:_MOST_MISTAKES]))
        changed_steps = changed_step_lines(rule, rules_in_force(self._desk.campaign.rulebook))
        show_or_hide(self._changed_steps, "\n".join(changed_steps))
        own = [each for each in conflicts(self._desk.campaign.rulebook) if each.concerns(rule)]
        old, self._conflicts = self._conflicts, self._conflict_list(own)
        self._layout.replaceWidget(old, self._conflicts)
        old.hide()
        old.deleteLater()
        self._conflicts.setVisible(bool(own))

    def _add_examples(self, rule: Rule) -> None:
        # Examples assume a rule's original settings, which are known only for the shipped revision.
        is_current = (shipped_version(rule) or rule).revision == rule.revision
        trials = try_examples(rule, self._desk.campaign.rulebook.rules) if is_current else []
        if trials:
            settings = ", with the settings that it came with" if rule.origin and rule.settings else ""
            self._add_heading("Examples", f"GURPS Desk has worked each one through{settings}.")
        for example, faults in trials:
            verdict: tuple[str, Tone] = ("Fails", "bad") if faults else ("Passes", "good")
            self._add_bullet(*verdict, "\n".join((example.text, *faults)))

    def _conflict_list(self, own: list[Conflict]) -> QWidget:
        holder = QWidget()
        layout = column_of(on=holder, margins=(0, 4, 0, 0))
        for conflict in own:
            words = f"Conflict: {conflict_text(conflict)} {conflict.winner.name} wins."
            label = plain_label(words, tone="muted" if conflict.settled else "warn", wrap=True)
            button = push_button(
                f"Let {escape_mnemonic(conflict.loser.name)} Win", partial(self._swap_winner, conflict)
            )
            layout.addLayout(row_of((label, 1), button))
        return holder

    def _swap_winner(self, conflict: Conflict) -> None:
        rulebook = with_conflict_settled(self._desk.campaign.rulebook, conflict.loser.id, conflict.winner.id)
        self._propose(f"{conflict.loser.name} now wins", rulebook)

    def _add_heading(self, title: str, caption: str = "") -> None:
        row = row_of(plain_label(title, "heading"), (plain_label(caption, "caption", wrap=True), 1))
        self._layout.addSpacing(8)
        self._layout.addLayout(row)

    def _add_bullet(self, mark: str, tone: Tone, text: str) -> None:
        row = QHBoxLayout()
        row.addWidget(plain_label(mark, "strong", tone), 0, Qt.AlignmentFlag.AlignTop)
        row.addWidget(_prose(text), 1)
        self._layout.addLayout(row)


def _prose(text: str) -> QLabel:
    label = plain_label(text, wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return label


def _table(table: Table) -> QLabel:
    def line(cells: Iterable[Plain], tag: str) -> str:
        padded = f'{tag} align="right" style="padding-right:14px"'
        return f"<tr>{''.join(f'<{padded}>{escape(value_text(cell))}</{tag}>' for cell in cells)}</tr>"

    markup = f"<table>{line(table.columns, 'th')}{''.join(line(row, 'td') for row in table.rows)}</table>"
    return QLabel(markup, textFormat=Qt.TextFormat.RichText, wordWrap=True)


def _provenance(rule: Rule) -> str:
    pack = house_packs().get(rule.origin)
    written_for = f"written for the {edition(pack.edition).name.lower()}" if pack and pack.edition else ""
    return " · ".join(filter(None, (rule_set_name(rule), written_for, rule.page)))
