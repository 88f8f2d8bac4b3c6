"""A formula as it is stored: text that is known to parse."""

from typing import Annotated

from pydantic import AfterValidator, ValidationInfo

from gurps_desk.core.formula import formula

SHIPPED = "shipped"
"""The validation context of built-in packs. Tests check their formulas, so each is parsed only when first used."""


def _validate_formula(text: str, info: ValidationInfo) -> str:
    if info.context != SHIPPED:
        formula(text)
    return text


FormulaText = Annotated[str, AfterValidator(_validate_formula)]
