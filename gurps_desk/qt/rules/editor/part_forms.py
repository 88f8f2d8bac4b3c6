"""The form for each part of a rule."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import normalize
from gurps_desk.document.authoring.editor_text import STEP_NAMES
from gurps_desk.document.authoring.example_inputs import inputs_of, with_inputs
from gurps_desk.document.authoring.other_rules_steps import step_choices
from gurps_desk.document.authoring.rule_draft import replaceable_rules
from gurps_desk.document.authoring.rule_parts import NamedFigure, RulePart
from gurps_desk.document.authoring.table_cells import parse_plain, plain_text
from gurps_desk.document.rulebook import offered_rules
from gurps_desk.document.rules.settings_text import audience_choices
from gurps_desk.model import effect as effects
from gurps_desk.model.effect import Adjustment, Plain
from gurps_desk.model.rule import Audience, Example, Rule, Setting
from gurps_desk.qt.editors.choice_labels import label_for_key
from gurps_desk.qt.editors.control_factories import check_box, choice, number, parsed_text, text
from gurps_desk.qt.editors.controls import CheckBoxGroup, ChoiceControl, MultilineControl
from gurps_desk.qt.editors.pages.body_plan import body_fields
from gurps_desk.qt.rules.editor.event_forms import check_form, option_form
from gurps_desk.qt.rules.editor.name_value_list import NameValueList
from gurps_desk.qt.rules.editor.shared_fields import WHOLE_LINE, SharedFields, phrase_choice
from gurps_desk.qt.rules.editor.stat_form import stat_form
from gurps_desk.qt.rules.editor.table_grid import TableGrid
from gurps_desk.qt.rules.editor.trait_fields import left_to_gm_fields, reading_fields, trait_name_fields
from gurps_desk.qt.widgets.model_form import Field, Form
from gurps_desk.rules.packs import editions
from gurps_desk.rules.rule_text import SPANS
from gurps_desk.rules.validation.declarations import allowed_adjustments
from gurps_desk.rules.vocabulary import kind_of

_MANEUVER_ACTIONS = {"none": "Nothing by itself", "posture": "Change posture"} | {
    action: label_for_key(action) for action in ("attack", "feint", "aim", "ready", "concentrate", "wait")
}


def form_for(part: RulePart | Rule, fields: SharedFields, current: Callable[[], Any]) -> list[Field]:
    """The fields for `part`. `current` returns its latest value, for controls that edit several fields at once."""
    match part:
        case Rule():
            return _about(part, fields)
        case Setting():
            return [*_setting(fields), *reading_fields(fields.context.draft.rule)]
        case NamedFigure():
            return [*fields.naming("label"), Field("Formula", "formula", fields.formula(), WHOLE_LINE)]
        case Example():
            return _example(fields, current)
    return [*_effect(part, fields, current), *fields.edition_and_setting()]


def _effect(effect: Adjustment | effects.Named, fields: SharedFields, current: Callable[[], Any]) -> list[Field]:
    match effect:
        case Adjustment():
            return _adjustment(effect, fields)
        case effects.Stat():
            return stat_form(fields)
        case effects.Table():
            return [*fields.naming(), Field("Cells", "", partial(TableGrid, current=current), WHOLE_LINE, stays=True)]
        case effects.BodyPlan():
            return [Field("", "body", partial(Form, body_fields()), WHOLE_LINE)]
        case effects.ConditionKind():
            return _condition(fields)
        case effects.Maneuver():
            return _maneuver(fields)
        case effects.Option():
            return option_form(fields)
        case effects.Check():
            return check_form(fields, effect)
        case effects.Limit():
            return _limit(fields)
        case effects.Badge():
            word, name = fields.naming("label")
            return [Field("Word", word.path, fields.words(), 4), name, fields.test("Shown while")]


def _about(rule: Rule, fields: SharedFields) -> list[Field]:
    campaign = fields.context.campaign
    pools = {each.id: each.name for each in fields.rules.pools.values()}
    aside = partial(CheckBoxGroup, replaceable_rules(campaign.rulebook, rule), columns=2)
    return [
        *left_to_gm_fields(fields),
        Field("Rulings, one to a line", "rulings", _Lines, WHOLE_LINE),
        Field("Only for those who have", "needs", partial(CheckBoxGroup, pools), WHOLE_LINE),
        Field("Rules that it sets aside", "replaces", aside, WHOLE_LINE),
    ]


def heading_form(fields: SharedFields) -> list[Field]:
    def audiences(present: Audience) -> ChoiceControl:
        return ChoiceControl(audience_choices(fields.context.campaign, present, any_trait=True), present)

    return [
        Field("Name of the rule", "name", text("New rule"), 2),
        Field("In words, for the players' handout", "summary", text("If left empty, its parts are printed"), 3),
        Field("Applies to", "audience", audiences, 1),
        *trait_name_fields(),
    ]


class _Lines(MultilineControl):
    def __init__(self, lines: tuple[str, ...]) -> None:
        super().__init__("\n".join(lines), 4)

    def _typed(self) -> None:
        self.edited.emit(tuple(filter(None, map(str.strip, self._box.toPlainText().splitlines()))))


def _adjustment(change: Adjustment, fields: SharedFields) -> list[Field]:
    slot = fields.rules.slots.get(change.slot)
    steps = {step: STEP_NAMES[step] for step in (allowed_adjustments(kind_of(slot.default)) if slot else STEP_NAMES)}
    replaceable = step_choices(change, fields.context.draft.rule, fields.rules)
    steps |= {"switch_off": STEP_NAMES["switch_off"]} if len(replaceable) > 1 else {}
    slots = {name: fields.rules.name_of(name) for name in sorted(fields.rules.slots, key=fields.rules.name_of)}
    reason = "The reason given, or else the rule's name"
    return [
        Field("What it changes", "slot", choice(slots), WHOLE_LINE, lambda _: slot is None),
        Field("How", "do", choice(steps)),
        Field(
            "Formula",
            "formula",
            fields.formula(slot=change.slot),
            4,
            lambda each: each.do not in effects.STEPS_WITHOUT_FORMULA,
        ),
        Field("Only if", "when", fields.formula("True", "Always"), WHOLE_LINE, lambda each: each.do != "switch_off"),
        Field("In place of", "in_place_of", choice(replaceable), WHOLE_LINE, lambda _: len(replaceable) > 1),
        Field("Reason", "label", fields.words(reason), WHOLE_LINE, lambda each: each.do == "forbid"),
        Field(
            "Called in the working",
            "label",
            fields.words("The rule's name"),
            4,
            lambda each: each.do not in ("forbid", "switch_off"),
            rare=True,
        ),
        Field(
            "Group",
            "group",
            text(),
            when=lambda each: each.do == "add",
            rare=True,
            hint="Of several additions in one group, only the greatest counts.",
        ),
    ]


def _condition(fields: SharedFields) -> list[Field]:
    others = {each.id: each.name for each in fields.rules.conditions.values()}
    return [
        *fields.naming(),
        Field("Lasts until", "lasts", phrase_choice(SPANS), 3),
        Field("Or this many seconds, or a time", "seconds", fields.duration("Such as 10 min"), 3),
        Field("Has levels, which add up", "has_levels", check_box(), 3),
        Field("Puts one out of the fight", "out", check_box(), 3),
        Field("Holds only toward the other party", "pair", check_box(), 3),
        Field("Changes the turn order", "sets_order", check_box(), 3, lambda each: each.lasts == "round", rare=True),
        Field("Seconds between its intervals", "every", fields.duration("It has none"), 3),
        Field("Ends with", "ends_with", choice({"": "No other condition", **others}), 3, rare=True),
        Field("Timed at the table, not in the game", "real_time", check_box(), 3, rare=True),
    ]


def _maneuver(fields: SharedFields) -> list[Field]:
    maneuvers = {each.id: each.name for each in fields.rules.maneuvers.values()}
    return [
        *fields.naming(),
        Field("What one does", "action", choice(_MANEUVER_ACTIONS), 3),
        Field("The attack is optional", "attack_optional", check_box(), 3, lambda each: each.action == "attack"),
        fields.test("Only if"),
        Field("Listed only when it applies", "occasional", check_box(), 3, rare=True),
        Field("Family", "family", parsed_text(normalize), 3, rare=True, hint="Formulas see it as maneuver_family."),
        Field("Takes the place of", "withdraws", partial(CheckBoxGroup, maneuvers, columns=2), WHOLE_LINE, rare=True),
    ]


def _limit(fields: SharedFields) -> list[Field]:
    words, name = fields.naming("label")
    hint = "A comparison, or a number that is above 0 when the limit is broken"
    return [
        Field("What the sheet says", words.path, fields.words(), 4),
        name,
        Field("Broken if", "excess", fields.formula(), WHOLE_LINE, hint=hint),
        Field("Binds NPCs too", "binds_npcs", check_box(), 3),
        Field("Refuses new skills past it", "refuses", check_box(), 3, rare=True),
    ]


def _setting(fields: SharedFields) -> list[Field]:
    def is_number(setting: Setting) -> bool:
        return not isinstance(setting.value, bool | str)

    def choices(entered: str) -> dict[str, str]:
        return {word: word for word in filter(None, map(str.strip, entered.split(",")))}

    return [
        *fields.naming("label"),
        Field("A number, yes or no, or a word", "value", parsed_text(parse_plain, plain_text, required=True), 4),
        Field("Least", "least", number(blank=None), 1, is_number),
        Field("Most", "most", number(blank=None), 1, is_number),
        Field(
            "Words to choose from, with commas between",
            "choices",
            parsed_text(choices, ", ".join, {}),
            WHOLE_LINE,
            lambda setting: isinstance(setting.value, str),
        ),
    ]


def _example(fields: SharedFields, current: Callable[[], Example]) -> list[Field]:
    context = fields.context

    def supposing(givens: dict[str, Plain]) -> Example:
        return with_inputs(current(), givens, context.draft.rules)

    def expecting(expected: dict[str, Plain]) -> dict[str, Plain]:
        if not expected:
            raise DeskError("An example must expect something.")
        return expected

    def givens(example: Example) -> NameValueList:
        return NameValueList(context, inputs_of(example), "Such as st, attack.margin or damage.basic", supposing)

    others = offered_rules(context.campaign.rulebook).values()
    names = {each.id: each.name for each in others if each.id != context.draft.rule.id}
    played = {"": "Fourth edition"} if not current().edition else {}
    return [
        Field("In words", "text", text("17 crushing against ST 10 is 4 yards."), WHOLE_LINE),
        Field("Suppose that", "", givens, WHOLE_LINE, stays=True),
        Field("Then", "expect", partial(NameValueList, context, hint="A name or formula", made=expecting), WHOLE_LINE),
        Field("Edition", "edition", choice(played | {each.id: each.name for each in editions().values()}), 3),
        Field(
            "Together with these rules", "with_rules", partial(CheckBoxGroup, names, columns=2), WHOLE_LINE, rare=True
        ),
    ]
