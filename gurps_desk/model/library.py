"""Rows kept for reuse."""

from gurps_desk.core.base import Frozen
from gurps_desk.model.body import Body
from gurps_desk.model.rows import Item, ItemModifier, Note, Skill, Spell, Trait, TraitModifier, Unevaluated
from gurps_desk.model.rule import Rule


class Library(Frozen):
    """A list to pick rows from or, as a template, a set of rows to add together."""

    name: str = ""
    template: bool = False
    editions: tuple[str, ...] = ()
    """The editions it is meant for; empty means all."""
    traits: tuple[Trait, ...] = ()
    skills: tuple[Skill, ...] = ()
    spells: tuple[Spell, ...] = ()
    items: tuple[Item, ...] = ()
    notes: tuple[Note, ...] = ()
    trait_modifiers: tuple[TraitModifier, ...] = ()
    item_modifiers: tuple[ItemModifier, ...] = ()
    body: Body | None = None
    own_rule: Rule | None = None
    """For a template: the attributes that it adds to a sheet, or redefines."""
    unevaluated: tuple[Unevaluated, ...] = ()
    templates: "tuple[Library, ...]" = ()
    """The templates imported into a campaign's own library."""
