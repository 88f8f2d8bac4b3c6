"""Reading, checking and wording the value of a rule's setting."""

from gurps_desk.core.errors import DeskError
from gurps_desk.core.formula import value_text
from gurps_desk.core.numbers import number_text, parse_number
from gurps_desk.model.effect import Plain
from gurps_desk.model.rule import Setting


def parse_setting(setting: Setting, text: str) -> Plain:
    return with_checked_value(setting, text.strip() if isinstance(setting.value, str) else parse_number(text)).value


def setting_text(setting: Setting, value: Plain) -> str:
    return setting.choices.get(value_text(value), value_text(value))


def with_checked_value(setting: Setting, value: Plain) -> Setting:
    if setting.choices and value_text(value) not in setting.choices:
        raise DeskError(f"{setting.label} must be one of: {', '.join(setting.choices.values())}.")
    if not isinstance(value, str):
        if setting.least is not None and value < setting.least:
            raise DeskError(f"This must be at least {number_text(setting.least)}.")
        if setting.most is not None and value > setting.most:
            raise DeskError(f"This may be at most {number_text(setting.most)}.")
    return setting.but(value=value)
