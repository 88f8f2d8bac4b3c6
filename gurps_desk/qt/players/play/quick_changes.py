"""The menu of changes that take no roll: posture, the weapon in hand, conditions, extra effort and dice mode."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gurps_desk.model.campaign import Campaign
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands import combatants, rulings, turns
from gurps_desk.play.commands.weapon_choice import put_in_hand, weapons_to_hold
from gurps_desk.play.state.conditions import condition_name
from gurps_desk.qt.apply_in_play import apply_in_play_or_report
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.widgets.actions import action
from gurps_desk.qt.widgets.choice_boxes import DICE_MODES
from gurps_desk.qt.widgets.labels import escape_mnemonic
from gurps_desk.rules.derived.hands import in_hand


def quick_changes(parent: QWidget, desk: Desk) -> QMenu:
    who = desk.campaign.characters[0].id
    sheet, menu = sheet_in(desk.campaign, who), QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)

    def offer(
        title: str, choices: Mapping[str, str], change: Callable[[Campaign, str, str], Campaign], current: str = ""
    ) -> None:
        def apply(key: str) -> None:
            apply_in_play_or_report(desk, title.replace("&", ""), lambda campaign: change(campaign, who, key))

        if choices:
            menu.addMenu(inner := QMenu(title, menu))
            for key, words in choices.items():
                choice = action(inner, f"&{escape_mnemonic(words)}", partial(apply, key))
                choice.setCheckable(key == current)
                choice.setChecked(key == current)

    def weapons(*, off_hand: bool) -> dict[str, str]:
        return {each.weapon.id: each.title for each in weapons_to_hold(sheet, off_hand=off_hand)}

    held, off_hand = in_hand(sheet), sheet.state.declaration.off_hand
    offer("&Posture", sheet.rules.choices("postures"), rulings.set_posture, sheet.state.posture)
    offer(
        "&Weapon in Hand", weapons(off_hand=False), partial(put_in_hand, off_hand=False), held.weapon.id if held else ""
    )
    offer("&Off Hand", {"": "Nothing", **weapons(off_hand=True)}, partial(put_in_hand, off_hand=True), off_hand)
    offer(
        "&End a Condition",
        {each.kind: condition_name(sheet, each) for each in sheet.state.conditions},
        rulings.end_condition,
    )
    offer("E&xtra Effort or Other Option", {each.id: each.name for each in turns.free_options(sheet)}, turns.use_option)
    offer("&Dice", DICE_MODES, combatants.set_dice, sheet.character.dice)
    reload = partial(rulings.make_all_ready, character_id=who)
    action(menu, "&Reload and Ready Now", lambda: apply_in_play_or_report(desk, "Reload", reload), icon_name="reload")
    return menu
