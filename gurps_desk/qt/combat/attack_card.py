"""The attack card: a whole turn's choices, remembered from last time, with the odds as they change."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QHideEvent
from PySide6.QtWidgets import QWidget

from gurps_desk.core.numbers import signed
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import Declaration
from gurps_desk.play.commands import cast_spell, declarations, turns
from gurps_desk.play.commands.weapon_choice import aim_bonus, reload_turns
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.long_actions import stops_treating, treatments_in_fight
from gurps_desk.play.views.movement_text import movement_text
from gurps_desk.qt.apply_in_play import apply_in_play, apply_in_play_or_report
from gurps_desk.qt.combat.attack_forecast import AttackForecast
from gurps_desk.qt.combat.declaration_fields import DeclarationFields
from gurps_desk.qt.combat.form_keys import FormKeys, KeyBindings
from gurps_desk.qt.combat.heading_button import HeadingButton
from gurps_desk.qt.combat.suggestion_button import KEYS, SuggestionButton
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action_shortcut_text, native_keys, push_button
from gurps_desk.qt.widgets.keys import alt_name
from gurps_desk.qt.widgets.labels import escape_mnemonic, plain_label, plain_tooltip, show_or_hide
from gurps_desk.qt.widgets.layouts import column_of, row_of, set_tab_order

if TYPE_CHECKING:
    from gurps_desk.play.simulation.tactics.plan import Plan

_LONGEST_NOTE = 140
"""The most characters shown of a note: about one line. More would push the Attack button off a small screen."""


class AttackCard(QWidget):
    """Carries out a turn or, while actions are being declared, edits a declaration."""

    targeted = Signal(str)
    """The id of the character that the card is aimed at, or an empty string."""
    declarations_done = Signal()
    declarer_stepped = Signal(int)
    """The GM wants the next or the previous combatant's declaration."""

    def __init__(self, desk: Desk, cast: QAction | None = None) -> None:
        """`cast` is the command that casts a spell. It gets a button on the turn of anyone who knows one."""
        super().__init__()
        self._desk = desk
        self.strike: Strike | None = None
        self._turn_key: object = None
        self._declaring = self._edited = self._following_plan = False
        keys = FormKeys(self, self._bindings)
        self.title = plain_label(role="heading", wrap=True)
        self.fields, self.figures = DeclarationFields(keys), AttackForecast(desk)
        self.refusal, self.caution = plain_label(role="error", wrap=True), plain_label(tone="warn", wrap=True)
        self.movement = plain_label(wrap=True)
        self.go = push_button("", self._confirm, primary=True)
        self.anyway = push_button(f"Allow It  ({native_keys('Ctrl+Enter')})", partial(self._take_turn, overrule=True))
        self._hint = plain_label(role="caption", wrap=True)
        self.suggestion = SuggestionButton()
        self.cast, self._offers_spells = HeadingButton(), cast is not None
        if cast:
            self.cast.setText(f"{cast.iconText().rstrip('…')}  ({action_shortcut_text(cast)})")
            self.cast.setIcon(cast.icon())
            self.cast.clicked.connect(cast.trigger)
        keys.watch(self.go, self.anyway)

        buttons = row_of(self.go, self.anyway, (self._hint, 1))
        heading = row_of((self.title, 1), self.cast, self.suggestion)
        parts = (heading, self.fields, self.movement, self.figures, self.refusal, self.caution)
        column_of(*parts, None, buttons, on=self, margins=0, spacing=4)
        self.fields.edited.connect(self.edit)
        self.suggestion.found.connect(self._on_plan_found)
        self.suggestion.clicked.connect(self._choose_suggestion)

    def show_turn(self, campaign: Campaign, who: str, *, declaring: bool = False) -> None:
        """Show `who`'s turn. The GM's edits are kept until the turn or its default declaration changes."""
        proposal = declarations.default_declaration(campaign, who)
        stance = campaign.character(who).state.stance
        acted = turns.has_acted(campaign, who), stance.attacks_made, stance.maneuvers_taken
        turn_key = (who, campaign.fight and campaign.fight.round, declaring, acted, proposal)
        same = turn_key == self._turn_key
        rearranged = self._only_positions_changed(campaign, who)
        keep_plan = same and rearranged and self._plan_is_allowed(campaign)
        outdated = rearranged and self._following_plan and not keep_plan
        card = self.strike.declaration if self.strike and same and not outdated else proposal
        if card.target and not campaign.find(card.target):
            card = proposal
        fresh = not same and not (declaring and self.strike and self.strike.character == who)
        self._edited = self._edited and same
        self._turn_key, self._declaring, self._following_plan = turn_key, declaring, self._following_plan and keep_plan
        # A GM who is dragging tokens about would otherwise wait for a new plan at each one.
        may_fill = not (declaring or self._edited or (rearranged and not self.suggestion.pending))
        self.suggestion.offer(campaign, who, may_fill=may_fill, keep_plan=keep_plan)
        self._show(turns.strike_for(campaign, who, card), fresh=fresh)

    def _only_positions_changed(self, campaign: Campaign, who: str) -> bool:
        """Whether the card still shows `who` and no character, log or rule has changed, as after moving a token."""
        if not (self.strike and self.strike.character == who and self.suggestion.isVisibleTo(self)):
            return False
        before = self.strike.campaign
        return all(getattr(before, part) is getattr(campaign, part) for part in ("characters", "log", "rulebook"))

    def _plan_is_allowed(self, campaign: Campaign) -> bool:
        """Whether the plan is still legal. False for magic, since a spell's plan holds a distance that may be stale."""
        if not (self.strike and (plan := self.suggestion.plan)) or self._magic_plan:
            return False
        return not Strike(campaign, self.strike.character, plan.card).refusal()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.suggestion.forget()

    def first_field(self) -> QWidget:
        return self.fields.target if self.fields.target in self.fields.visible_fields() else self.fields.maneuver

    def aim_at(self, character_id: str) -> None:
        self.suggestion.finish()
        if self.strike and character_id != self.strike.character:
            self.fields.aim_at(character_id)

    def _bindings(self) -> KeyBindings:
        self.suggestion.finish()
        options: dict[str, Callable[[], object]] = {
            f"Alt+{n + 1}": partial(self.fields.activate_option, n) for n in range(len(self.fields.options))
        }
        if self.fields.more.isVisibleTo(self):
            options["Alt+0"] = self.fields.more.click
        if self._declaring:
            options["PgUp"], options["PgDown"] = (partial(self.declarer_stepped.emit, by) for by in (-1, 1))
        overrule = self.anyway.click if self.anyway.isVisible() else self._confirm
        return {"Enter": self._confirm, "Ctrl+Enter": overrule, KEYS: self._choose_suggestion, **options}

    def edit(self, card: Declaration) -> None:
        assert self.strike
        who = self.strike.character
        self._edited, self._following_plan = True, False
        self.suggestion.stop_planning()
        if self._declaring:
            label = f"Declare for {self.strike.attacker.character.name}"
            apply_in_play_or_report(
                self._desk, label, lambda campaign: turns.predeclare(campaign, who, card), ("declare", who)
            )
        else:
            self._show(Strike(self.strike.campaign, who, card))

    @property
    def _magic_plan(self) -> "Plan | None":
        """A suggestion to cast a spell or drink a potion, which the fields cannot show."""
        plan = self.suggestion.plan
        return plan if plan and (plan.casting or plan.item) else None

    def _on_plan_found(self) -> None:
        assert self.strike
        if not self.suggestion.plan or (self._declaring and self._magic_plan):
            self.suggestion.decline("Nothing to suggest")
            self._show(self.strike)
        elif self.suggestion.fills_card:
            self._follow_suggestion()
        else:
            self.suggestion.show_plan(followed=self._is_as_suggested(self.strike))

    def _choose_suggestion(self) -> None:
        self.suggestion.finish(wanted=True)
        if self._declaring and self.suggestion.plan:
            self.edit(self.suggestion.plan.card)
        else:
            self._follow_suggestion()

    def _follow_suggestion(self) -> None:
        if self.strike and (plan := self.suggestion.plan):
            self._following_plan = True
            campaign, who = self.strike.campaign, self.strike.character
            known = (each for each in (self.strike, plan.strike) if each and each.campaign is campaign)
            same = next((each for each in known if each.declaration == plan.card), None)
            self._show(same or turns.strike_for(campaign, who, plan.card), fresh=True)

    def _is_as_suggested(self, strike: Strike) -> bool:
        plan = self.suggestion.plan
        return self._following_plan or bool(plan and not self._magic_plan and plan.card == strike.declaration)

    def _show(self, strike: Strike, *, fresh: bool = False) -> None:
        self.strike, name = strike, strike.attacker.character.name
        self.fields.show_strike(strike, fresh=fresh)
        aimed = self.fields.target in self.fields.visible_fields()
        self.targeted.emit(strike.declaration.target if aimed else "")
        reason, verb = strike.refusal(), strike.maneuver.name.partition(" (")[0] if strike.maneuver else "Act"
        if magic := self._magic_plan if self._following_plan else None:
            reason, verb = "", magic.reason
        self.suggestion.show_plan(followed=self._is_as_suggested(strike))
        self.title.setText(f"{name} declares" if self._declaring else f"{name}’s turn{_turn_progress_text(strike)}")
        self.go.setText(f"{'Accept All' if self._declaring else escape_mnemonic(verb)}  (Enter)")
        self.cast.setVisible(self._offers_spells and not self._declaring and cast_spell.may_cast_instead(strike))
        self.anyway.setVisible(bool(reason) and not self._declaring)
        sentences = (_treatment_text(strike), movement_text(strike), _reload_or_aim_text(strike))
        show_or_hide(self.movement, " ".join(filter(None, sentences)))
        show_or_hide(self.refusal, reason and f"{reason}.")
        note = "" if reason else strike.caution or _reminder(strike)
        show_or_hide(self.caution, note and shorten(f"{note}.", _LONGEST_NOTE, placeholder="…"))
        self.caution.setToolTip(plain_tooltip(note))
        count = min(9, len(self.fields.options))
        first, more, up, down, order = map(native_keys, ("Alt+1", "Alt+0", "PgUp", "PgDown", "F3"))
        options = {0: "", 1: f" · {first}: the option"}.get(count, f" · {first} to {count}: the options")
        options += f" · {more}: more" if self.fields.more.isVisibleTo(self) else ""
        elsewhere = f"{up}, {down}: another combatant" if self._declaring else f"{order}: the turn order"
        elsewhere = "Esc: the entry line" if strike.foe_unknown else elsewhere
        self._hint.setText(f"{alt_name()} and an underlined letter: that field{options} · {elsewhere}")
        self.figures.setVisible(strike.attacks and not magic)
        if strike.attacks and not magic:
            self.figures.show_strike(strike)
            # A card that is about to be filled in needs no forecast.
            if not self.suggestion.pending:
                self.figures.forecast(strike, at_once=self._following_plan)
        set_tab_order([*self.fields.visible_fields()[-1:], self.figures.number, self.go, self.anyway])

    def _confirm(self) -> None:
        self.suggestion.finish()
        if self._declaring:
            if self.fields.validate_text_fields():
                self.declarations_done.emit()
        elif self._following_plan and (plan := self._magic_plan):
            self._use_magic(plan)
        else:
            self._take_turn(overrule=False)

    def _use_magic(self, plan: "Plan") -> None:
        assert self.strike
        who = self.strike.character

        def use(campaign: Campaign) -> Campaign:
            if plan.casting:
                return cast_spell.begin_casting(campaign, who, plan.casting)
            return cast_spell.use_item(campaign, who, plan.item, who)

        if reason := apply_in_play(self._desk, f"{self.strike.attacker.character.name}: {plan.reason}", use):
            show_or_hide(self.refusal, reason)

    def _take_turn(self, *, overrule: bool) -> None:
        if (strike := self.strike) is None or not self.fields.validate_text_fields():
            return
        label = f"{strike.attacker.character.name}: {strike.maneuver.name if strike.maneuver else 'turn'}"
        if reason := apply_in_play(
            self._desk, label, lambda c: turns.take(c, strike.character, strike.declaration, overrule)
        ):
            show_or_hide(self.refusal, reason)


def _turn_progress_text(strike: Strike) -> str:
    stance, maneuvers = strike.attacker.state.stance, strike.attacker.work("maneuver.count").whole
    if strike.ordinal > 1:
        return f": attack {strike.ordinal} of {stance.attacks}"
    return f": maneuver {stance.maneuvers_taken + 1} of {maneuvers}" if stance.maneuvers_taken < maneuvers > 1 else ""


def _reminder(strike: Strike) -> str:
    return strike.attack.special.reminder.rstrip(".") if strike.attack and strike.attacks else ""


def _treatment_text(strike: Strike) -> str:
    if not ((giving := treatments_in_fight(strike.campaign, strike.character)) and stops_treating(strike)):
        return ""
    return f"This breaks off: {giving[0].label}. {native_keys('F8')} goes on with it."


def _reload_or_aim_text(strike: Strike) -> str:
    """The benefit of a turn spent reloading or aiming, as a sentence."""
    if needed := reload_turns(strike):
        return f"Reloading takes {needed} turns." if needed > 1 else "Reloads in this turn."
    return f"The next attack on this target is at {signed(bonus)}." if (bonus := aim_bonus(strike)) else ""
