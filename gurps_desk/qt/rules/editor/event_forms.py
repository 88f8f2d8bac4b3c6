"""The forms for options and checks, and for the actions that they trigger."""

from functools import partial

from PySide6.QtWidgets import QComboBox

from gurps_desk.core.text import normalize, upper_first
from gurps_desk.document.authoring.editor_text import is_event
from gurps_desk.document.authoring.new_part_templates import default_action
from gurps_desk.document.authoring.rule_parts import name_for_formulas
from gurps_desk.model.action import COUNTING, ON_GEAR, ON_THE_ROLL, Action
from gurps_desk.model.effect import AFTER_ROLL, Check, Outcome
from gurps_desk.qt.editors.control_factories import check_box, choice, notation, parsed_text, text
from gurps_desk.qt.editors.controls import CheckBoxGroup, InlineControl
from gurps_desk.qt.editors.list_cards import ListCards, ListSpec
from gurps_desk.qt.rules.editor.shared_fields import WHOLE_LINE, SharedFields, phrase_choice
from gurps_desk.qt.widgets.model_form import ControlFactory, Field
from gurps_desk.rules.catalogue.moments import MOMENTS
from gurps_desk.rules.rule_text import GEAR, OPTION_MOMENTS, OTHER_ROLLS, ROLL_KINDS, SUBJECTS, rolled_against
from gurps_desk.rules.validation.declarations import action_name_choices

# The action's title, and the labels of its `name` and `amount`.
_ACTIONS = {
    "spend": ("Spend from a pool, or raise a tally", "Pool", "Points"),
    "restore": ("Restore a pool, or lower a tally", "Pool", "Points"),
    "condition": ("Give a condition", "Condition", "Level"),
    "end": ("End a condition", "Condition", ""),
    "damage": ("Deal damage", "Type", "Damage"),
    "attack": ("Make a free attack", "", ""),
    "maim": ("Cripple the part that was hit, for good", "", ""),
    "posture": ("Change posture", "Posture", ""),
    "check": ("Call for a check", "Check", ""),
    "count": ("Add to a counter", "Counter", "Amount"),
    "set": ("Set a counter", "Counter", "To"),
    "consult": ("Roll on one of the book's tables", "Table", "Added to the roll"),
    "say": ("Write in the log", "", ""),
    "reroll": ("Roll it again", "Keep", "More rolls"),
    "set_result": ("Set the roll's result", "It counts as", ""),
    "modify_roll": ("Add to the number rolled against, or to the damage", "", "Amount"),
    "drop": ("Drop gear", "", ""),
    "damage_gear": ("Damage gear", "", "Damage"),
    "break_weapon": ("Break gear", "", ""),
    "use_up": ("Use up gear", "", "How many"),
    "unready": ("Leave the weapon unready", "", ""),
    "lose_aim": ("Lose the aim", "", ""),
    "lose_concentration": ("Lose the spell being cast", "", ""),
    "stop_bleeding": ("Stop the bleeding", "", ""),
}
_WHICH_ROLLS = Field(
    "Which rolls",
    "after",
    partial(CheckBoxGroup, {kind: upper_first(words) for kind, words in ROLL_KINDS.items()}, columns=2),
    WHOLE_LINE,
    lambda effect: effect.moment == AFTER_ROLL,
)
_DICE_HINT = "Dice such as 1d are asked for at the table."


class RollChoice(InlineControl):
    """A stat from the list, or the name of a skill."""

    def __init__(self, stats: dict[str, str], none: str, roll: str | None) -> None:
        stats = stats | OTHER_ROLLS
        self._ids = {normalize(name): stat for stat, name in stats.items()} | {stat: stat for stat in stats}
        self._combo = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, maxVisibleItems=20)
        self._combo.addItems(["", *stats.values()])
        name = rolled_against(roll) or ""
        self._combo.setCurrentText(stats.get(name, name))
        if line := self._combo.lineEdit():
            line.setPlaceholderText(none)
        super().__init__(self._combo)
        self._combo.currentTextChanged.connect(self._typed)

    def _typed(self, typed: str) -> None:
        self.edited.emit(repr(self._ids.get(normalize(typed), typed.strip())) if typed.strip() else None)


def option_form(fields: SharedFields) -> list[Field]:
    return [
        *fields.naming(),
        Field("Offered", "moment", phrase_choice(OPTION_MOMENTS), 3),
        _WHICH_ROLLS,
        Field("Highest level", "most", fields.formula(), 3, lambda option: option.moment == "attack"),
        Field("Level to start with", "usual", fields.formula(), 3, lambda option: option.moment == "attack"),
        Field("Key", "key", notation("[a-z]", "R"), 3, lambda option: option.moment == "defense"),
        fields.test("Only if"),
        Field("Its cost, and what else follows", "then", partial(ListCards, _actions(fields)), WHOLE_LINE),
        Field("Keep it under More", "occasional", check_box(), 3, lambda option: option.moment == "attack", rare=True),
    ]


def check_form(fields: SharedFields, check: Check) -> list[Field]:
    def rolled(present: str | None, none: str) -> ControlFactory:
        is_plain = present is None or rolled_against(present) is not None
        return partial(RollChoice, fields.stat_names, none) if is_plain else fields.formula(None)

    by_margin = "Always" if is_event(check) else "Otherwise. Or: success, not success, margin <= -5"
    outcome = [fields.test("If", by_margin), Field("", "then", partial(ListCards, _actions(fields)), WHOLE_LINE)]
    outcomes = ListSpec("outcome", lambda _: outcome, {"Outcome": Outcome})
    roll, opposed = rolled(check.roll, "No success roll"), rolled(check.opposed_by, "Nothing: it is no contest")
    return [
        *fields.naming(),
        Field("When", "moment", choice({key: each.label for key, each in MOMENTS.items()}), WHOLE_LINE),
        _WHICH_ROLLS,
        fields.test("Only if"),
        Field("Roll against a stat or skill", "roll", roll, 3, rare=is_event(check)),
        Field("Modifier", "modifier", fields.formula("0", "None"), 3, lambda each: each.roll, rare=is_event(check)),
        Field("Or roll these dice", "dice", fields.formula(None), 3, lambda each: not each.roll, rare=is_event(check)),
        Field("The other party rolls", "opposed_by", opposed, 3, lambda each: each.roll, rare=not check.opposed_by),
        Field("Their modifier", "opposing_modifier", fields.formula("0", "None"), 3, lambda c: c.roll and c.opposed_by),
        Field("What happens: the first outcome that fits", "outcomes", partial(ListCards, outcomes), WHOLE_LINE),
        Field("How many times", "times", fields.formula(), 3, rare=True),
        Field("May be skipped", "optional", check_box(), 3, rare=True),
        Field("When to skip it", "skip_hint", text(), WHOLE_LINE, lambda each: each.optional and each.roll),
    ]


def _actions(fields: SharedFields) -> ListSpec:
    kinds = {title: partial(_new_action, fields, do) for do, (title, _, _) in _ACTIONS.items()}
    return ListSpec("action", partial(_action_form, fields), kinds, title=lambda action: _ACTIONS[action.do][0])


def _action_form(fields: SharedFields, action: Action) -> list[Field]:
    rules, (_, name, amount) = fields.context.draft.rules, _ACTIONS[action.do]
    choices = action_name_choices(action.do, rules)
    naming = parsed_text(name_for_formulas) if choices is None else choice({"": "Choose…", **choices})
    whom = "Who attacks" if action.do == "attack" else "Whom"
    in_the_log = fields.words("With {formulas} in braces")
    by_key = fields.formula(None, "Such as location; then read it with count_for")

    def counts(action: Action) -> bool:
        kind = rules.conditions.get(action.name) if action.do == "condition" else None
        return bool(amount) and (kind is None or kind.has_levels or action.amount != "1")

    def may_resist(action: Action) -> bool:
        return bool(action.resisted_by) or action.do in ("condition", "damage") or action.whom not in ("self", "side")

    def is_tagged(action: Action) -> bool:
        return action.do == "damage" or (bool(action.resisted_by) and action.do != "say")

    resisted_by = choice({"": "No roll", **{each.id: each.name for each in rules.stats.values() if each.rolls_as}})
    return [
        Field(name, "name", naming, when=lambda _: name),
        Field("Which", "gear", phrase_choice(GEAR), when=lambda a: a.do in ON_GEAR),
        Field("Item", "name", text("Such as Torch"), when=lambda a: a.do in ON_GEAR and a.gear == "item"),
        Field(amount, "amount", fields.formula(), when=counts, hint=_DICE_HINT),
        Field("Breaks at", "limit", fields.formula(None, "Never"), when=_may_break, hint="The total of its damage."),
        Field("Seconds", "seconds", fields.duration("As usual"), when=lambda a: a.do == "condition", hint=_DICE_HINT),
        Field("Words to follow the character's name", "text", in_the_log, 4, lambda a: a.do == "say"),
        Field("Kept apart for each", "key", by_key, 4, lambda a: a.do in COUNTING, starts_line=True),
        Field("Location", "key", fields.formula(None, "The torso"), when=lambda a: a.do == "damage"),
        Field(whom, "whom", phrase_choice(SUBJECTS), when=lambda a: a.do not in ON_THE_ROLL),
        Field("Resisted by", "resisted_by", resisted_by, when=may_resist),
        Field("Modifier to resist", "modifier", fields.formula("0", "None"), when=lambda a: a.resisted_by),
        Field("Tags", "text", fields.words("Such as poison, fire, ignores dr"), 4, is_tagged),
    ]


def _may_break(action: Action) -> bool:
    """Whether the action can break gear. Armor does not break: it loses DR."""
    return action.do == "damage_gear" and action.gear != "armor"


def _new_action(fields: SharedFields, do: str) -> Action:
    return default_action(do, fields.context.draft.vocabulary)
