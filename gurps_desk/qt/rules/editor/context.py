"""The campaign and the draft rule, shared by the editor's fields."""

from dataclasses import dataclass

from gurps_desk.document.authoring.rule_draft import RuleDraft
from gurps_desk.model.campaign import Campaign


@dataclass
class EditorContext:
    campaign: Campaign
    draft: RuleDraft
    """The rule as it was at the last pause in typing."""
