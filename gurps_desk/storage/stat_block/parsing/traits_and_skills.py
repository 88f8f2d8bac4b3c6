"""Traits, skills and spells from their printed names. Those in the starter library get its bonuses and details."""

import re
from difflib import get_close_matches
from functools import cache

from gurps_desk.core.numbers import Number, parse_number
from gurps_desk.core.text import normalize
from gurps_desk.model.rows import Row, Skill, Spell, Trait, TraitModifier
from gurps_desk.model.tree import R, fresh_copy
from gurps_desk.rules.attack_text.words import CONDITIONAL, TYPE
from gurps_desk.rules.packs import editions
from gurps_desk.storage.importing.plain_rules import plain_rules
from gurps_desk.storage.libraries.starter import starter_libraries
from gurps_desk.storage.stat_block.block import BlockFieldError
from gurps_desk.storage.stat_block.parsing.armor import BANE, KINDS, places_in, with_eyes
from gurps_desk.storage.stat_block.parsing.list_splitting import split_outside_brackets
from gurps_desk.storage.stat_block.parsing.trait_parameters import with_parameters

_COST = re.compile(r" ?[\[{] ?([+-]?\d{1,4})(?:, ?[A-Z]{1,4}\d+)? ?[\]}]| ?[\[{](?:1/2|\.5|0\.5|\d+\*)[\]}]")
_STAT = "(?:ST|DX|IQ|HT|Will|Per)"
_RELATIVE = re.compile(
    rf" ?\((?:(?:[PM]|{_STAT})/)?(?:E|A|H|VH)\)| \({_STAT}(?:[+-]\d\d?)?(?:/(?:E|A|H|VH))?\)"
    rf"|, {_STAT}(?:[+-]\d\d?)?/(?:E|A|H|VH)(?=\))"
    rf"| {_STAT}/(?:E|A|H|VH)(?: -)?(?= )| (?:{_STAT}|def)(?:[+-]\d\d?(?= ?\[|[ -]\d)|(?= ?\[))",
    re.IGNORECASE,
)
_LEVEL = re.compile(r"(.*?[^\s:-])(?: ?[-:] ?| )\(?(\d{1,2})\)?[*†‡^]*(?: \((.*)\)|,? (or \d.*))?")
_LEVEL_FIRST = re.compile(r"^(\d\d?) ([A-Z]\D+?)(?= \[\d+\]$)")
_LONGEST_SKILL = 200
_SELF_CONTROL = re.compile(r" \((?:CR:? ?|SC:? ?)?(6|9|12|15)(?: or less)?\)", re.IGNORECASE)
_ROLL_IN_DETAIL = re.compile(r"(?<![\w+-])(6|9|12|15)(?![\w%]| (?!or less)[a-z])")
_HARM = rf"(?:{TYPE}|heat|electricity|lightning)"
_HARM_ONLY = re.compile(rf"(?i)^({_HARM}(?:(?:/| or | and ){_HARM}){{0,4}}) only$")
_PRICED = re.compile(r"(.*[^\s,]),? ([+-]\d{1,4})%")
_PARAMETER = re.compile(r"(?<=[(;])[^();=]{1,80}=[^();=]{1,300}(?=[;)])")
_LONGEST_TRAIT = 600
_MOST_LEVELS = 100
_OTHER_NAMES = {
    "dr": "damage resistance",
    "hpt": "high pain threshold",
    "impulsive": "impulsiveness",
    "ir vision": "infravision",
    "regen": "regeneration",
    "tunnelling": "tunneling",
}
_SPECIALTIES = {"smg": "Submachine Gun", "lmg": "Light Machine Gun", "gl": "Grenade Launcher", "handgun": "Pistol"}
_SPECIALTIES |= dict.fromkeys(("any", "anyone", "all"), "")
_NATURAL_WEAPONS = ("claws", "teeth", "striker")
_NARROWING = re.compile(rf"\b(?:{CONDITIONAL})\b", re.IGNORECASE)


def parse_level(entry: str) -> tuple[str, int, str] | None:
    """The name, level and remark of `Spear-13`, `Spear 13` or `Spear (A) DX+2 [8]-13`."""
    entry = _LEVEL_FIRST.sub(r"\2-\1", entry[:_LONGEST_SKILL])
    found = _LEVEL.fullmatch(_COST.sub("", _RELATIVE.sub("", entry))) if len(entry) < _LONGEST_SKILL else None
    if not found:
        return None
    return _without_colon(found[1]), int(found[2]), found[3] or found[4] or ""


def _without_colon(name: str) -> str:
    """Rewrite `Guns: Pistol` as `Guns (Pistol)`, but `Combat: Brawling`, where `Combat` is a label, as `Brawling`."""
    label, _, rest = name.partition(": ")
    if rest and _is_skill_or_spell(rest) and not _is_skill_or_spell(label):
        return rest
    return re.sub(r"^([^:()]+): ([^:()]+)$", r"\1 (\2)", name)


def _is_skill_or_spell(name: str) -> bool:
    key = name_key(re.sub(r"/TL\d*", "", split_detail(name)[0]))
    return any((kind, key) in starter_rows(edition) for kind in (Skill, Spell) for edition in editions())


def starter_row(kind: type[R], name: str, edition: str) -> R | None:
    row = starter_rows(edition).get((kind, name_key(name)))
    return fresh_copy(row) if isinstance(row, kind) else None


def skill_from(entry: str, edition: str) -> Skill:
    text, level, remark = _require_level("skills", entry)
    tech_level = re.search(r"/TL ?(\d{1,2}(?:\+\d)?)?\^?", text, re.IGNORECASE)
    name, specialty = split_detail(text.replace(tech_level[0], "") if tech_level else text)
    return (starter_row(Skill, name, edition) or Skill(name=name)).but(
        specialty=_SPECIALTIES.get(name_key(specialty), specialty),
        tech_level=tech_level[1] if tech_level else None,
        fixed_level=level,
        points=0,
        defaults=(),
        technique=False,
        notes=remark,
    )


def with_techniques(skills: list[Skill], edition: str) -> list[Skill]:
    """Base each technique, such as Kicking, on the best listed skill that it fits, so it shares the skill's bonuses."""
    levels = {each.name: each.fixed_level or 0 for each in skills}

    def based(skill: Skill) -> Skill:
        rows = (row for library in starter_libraries(edition) for row in library.skills)
        fitting = [row for row in rows if row.technique and row.name == skill.name and row.specialty in levels]
        best = max(fitting, key=lambda row: (row.specialty == skill.specialty, levels[row.specialty]), default=None)
        return skill.but(technique=True, defaults=best.defaults, limit=None) if best else skill

    return list(map(based, skills))


def spell_from(entry: str, edition: str) -> Spell:
    name, level, remark = _require_level("spells", entry)
    spell = starter_row(Spell, name, edition) or Spell(name=name)
    return spell.but(fixed_level=level, points=0, prerequisite=None, notes=remark)


def trait_from(entry: str, edition: str) -> Trait:
    stated = [each.strip() for each in _PARAMETER.findall(entry)]
    if not stated:
        return _named_trait(entry, edition)
    trait = _named_trait(
        re.sub(r"(?<=\()(?:; ?)+|(?:; ?)+(?=[;)])", "", _PARAMETER.sub("", entry)).replace(" ()", ""), edition
    )
    trait, unread = with_parameters(trait, stated, plain_rules(edition))
    return _named_trait(entry, edition) if unread else trait


def _named_trait(entry: str, edition: str) -> Trait:
    cost, control = _COST.search(entry), _SELF_CONTROL.search(entry)
    stem, levels, detail = trait_parts(entry)
    if name_key(stem) in ("damageresistance", "regeneration"):
        detail = re.sub(rf"(?i)(, )?\b(?:but )?{BANE}", lambda bane: f"{'; ' * bool(bane[1])}Bane, {bane[2]}", detail)
    if name_key(stem) == "damageresistance":
        detail = re.sub(r"(?i)^(?:only )?(?:against|vs\.?) (.+?)(?: only)?(?=[,;]|$)", r"Limited, \1", detail)
        detail = re.sub(r"(?i)\b(Limited|Bane) \(([^()]+)\)", r"\1, \2", detail)
        detail = _HARM_ONLY.sub(r"Limited, \1", detail)
    if name_key(stem) != "damageresistance" and normalize(stem) in _OTHER_NAMES:
        # Rules find a trait by its usual name.
        stem = _OTHER_NAMES[normalize(stem)].title()
    whole, (detail, modifiers) = detail, _split_off_modifiers(detail)
    name = f"{stem} ({detail})" if detail else stem
    # The bonus of a trait that only the other edition has still counts.
    trait = next(filter(None, (starter_row(Trait, name, each) for each in (edition, *editions()))), None)
    if trait is None:
        trait = (starter_row(Trait, stem, edition) or _natural_weapon(stem, whole, edition) or Trait()).but(
            name=name, modifiers=()
        )
    trait = trait.but(modifiers=(*trait.modifiers, *modifiers))
    if name_key(stem) == "damageresistance":
        places = with_eyes(places_in(normalize(detail)) or KINDS, normalize(detail))
        trait = trait.but(bonuses=tuple(bonus.but(locations=places) for bonus in trait.bonuses))
    if has_narrowed_bonus(entry, edition):
        trait = trait.but(bonuses=())
    control = control or (_ROLL_IN_DETAIL.search(whole) if trait.self_control else None)
    if cost and cost[1] and not trait.tags:
        trait = trait.but(points=int(cost[1]))
    if levels is None and cost and cost[1] and not modifiers:
        levels = _levels_costing(trait, int(cost[1]))
    return trait.but(
        prerequisite=None,
        levels=trait.levels if levels is None else levels,
        self_control=int(control[1]) if control else trait.self_control,
    )


def _levels_costing(trait: Trait, points: int) -> Number | None:
    """The level that costs `points`, such as 3 for `Magery [35]`. None if no whole level has that cost."""
    if not trait.points_per_level:
        return None
    levels, left = divmod(points - trait.points, trait.points_per_level)
    return None if left or abs(levels) > (trait.max_levels or _MOST_LEVELS) else levels


def lacks_its_level(entry: str, edition: str) -> bool:
    """Whether it has levels and a cost, but the level is neither stated nor follows from that cost."""
    cost, trait = _COST.search(entry), trait_from(entry, edition)
    if not (cost and cost[1] and trait.points_per_level) or trait_parts(entry)[1] is not None:
        return False
    return bool(_PRICED.search(trait_parts(entry)[2])) or _levels_costing(trait, int(cost[1])) is None


def with_square_cost(entry: str) -> str:
    """Rewrite a cost in round brackets in square ones. A self-control roll looks the same, and is left alone."""
    usual = starter_row(Trait, trait_parts(entry)[0], "4e")
    is_roll = usual and usual.self_control and re.search(r"\((?:6|9|12|15)\)$", entry)
    return entry if is_roll else re.sub(r"\(([+-]?\d{1,3})\)$", r"[\1]", entry)


def _split_off_modifiers(detail: str) -> tuple[str, list[TraitModifier]]:
    """Split the parts priced in percent out of a trait's detail as modifiers, to be applied or reported as usual."""
    plain, modifiers = [], []
    for part in (each.strip() for each in split_outside_brackets(re.sub(r"(?<=%), ", "; ", detail), ";")):
        if (priced := _PRICED.fullmatch(part)) and not places_in(normalize(part)):
            modifiers.append(TraitModifier(name=priced[1], kind="percent", amount=int(priced[2])))
        else:
            plain.append(part)
    return "; ".join(plain) if modifiers else detail, modifiers


def _natural_weapon(stem: str, detail: str, edition: str) -> Trait | None:
    """The starter trait for a kind that is given in brackets, as in `Claws (Talons)` or `Striker (Horns; Impaling)`."""
    kinds = [each.strip() for each in re.split(r"[;,]", detail)] if name_key(stem) in _NATURAL_WEAPONS else []
    rows = (starter_row(Trait, name, edition) for kind in kinds for name in (f"{kind} {stem}", kind))
    return next((row for row in rows if row and row.weapons), None)


def has_narrowed_bonus(entry: str, edition: str) -> bool:
    """Whether it would raise a stat, but its brackets say when, as in `Striking ST 4 (Bite Only)`."""
    stem, _, detail = trait_parts(entry)
    usual = starter_row(Trait, stem, edition) if _NARROWING.search(detail) else None
    return bool(usual and any(bonus.to == "stat" for bonus in usual.bonuses))


def is_known_trait(entry: str) -> bool:
    """Whether the starter library has it, or a rule of the book is for it."""
    stem = trait_parts(entry)[0] if len(entry) < _LONGEST_TRAIT else ""
    stems, beginnings = _known_traits()
    by_kind = name_key(stem) in _NATURAL_WEAPONS and _natural_weapon(stem, trait_parts(entry)[2], "4e")
    return name_key(stem) in stems or normalize(stem).startswith(beginnings) or bool(by_kind)


def is_advantage(entry: str) -> bool:
    """Whether the starter library tags it an advantage. If not listed, whether it is a tolerance or resistance."""
    row = starter_row(Trait, trait_parts(entry)[0], "4e")
    return "Advantage" in row.tags if row else normalize(entry).startswith(("injury tolerance", "immun", "resistant"))


def similar_trait(name: str) -> str:
    """A trait with an effect that begins as an unknown name does, or is spelled much like it."""
    names, words = _traits_with_effects(), normalize(name[:_LONGEST_TRAIT]).split()
    start = name_key(" ".join(words[:2]))
    close = [key for key in names if len(words) > 2 and key.startswith(start)]
    close = get_close_matches(name_key(name[:60]), names, 1, 0.86) or close
    return names[close[0]] if close else ""


def trait_within(entry: str) -> str:
    """A trait with an effect that is named in the entry, outside its brackets and after its first word."""
    words = re.findall(r"[\w'-]+", re.sub(r"\([^()]*\)", " ", entry[:_LONGEST_TRAIT]))[1:]
    starts = (place for place, word in enumerate(words) if word[0].isupper())
    keys = (name_key("".join(words[start : start + length])) for start in starts for length in (3, 2, 1))
    return next((name for key in keys if (name := _traits_with_effects().get(key))), "")


def respelled(entry: str) -> str:
    """The entry with a trait's own spelling, if its name only has a letter too many or too few."""
    stem = trait_parts(entry[:_LONGEST_TRAIT])[0]
    meant = "" if is_known_trait(entry) else similar_trait(stem)
    short, long = sorted((name_key(stem), name_key(meant)), key=len)
    slip = len(short) > 7 and any(long[:place] + long[place + 1 :] == short for place in range(1, len(long)))
    return entry.replace(stem, meant, 1) if slip and not re.search(r"\d", stem) else entry


def has_cost(entry: str) -> bool:
    return bool(_COST.search(entry))


def stem_and_level(entry: str) -> tuple[str, Number | None]:
    stem, level, _ = trait_parts(entry[:_LONGEST_TRAIT])
    return name_key(stem), level


def _names_in_rules() -> list[str]:
    audiences = [rule.audience for pack in editions().values() for rule in pack.rules if rule.audience.kind == "trait"]
    return [name for audience in audiences for name in (audience.name, *audience.spellings)]


@cache
def _traits_with_effects() -> dict[str, str]:
    rows = (row for row in starter_rows("4e").values() if isinstance(row, Trait))
    names = _names_in_rules() + [row.name for row in rows if any(each.to in ("stat", "dr") for each in row.bonuses)]
    return {name_key(name): name for name in names}


@cache
def _known_traits() -> tuple[frozenset[str], tuple[str, ...]]:
    names = _names_in_rules()
    names += [row.name for edition in editions() for row in starter_rows(edition).values() if isinstance(row, Trait)]
    beginnings = tuple(normalize(name.removesuffix("…")) + " " for name in names if name.endswith("…"))
    return frozenset(name_key(name.partition("(")[0]) for name in names) - {""}, beginnings


def trait_parts(entry: str) -> tuple[str, Number | None, str]:
    """The stem, level and detail, with the level before or after the detail."""
    text = _SELF_CONTROL.sub("", _COST.sub("", entry)).strip(" *†") or entry
    text = re.sub(r"(?i)^(?:Damage Resistance )?(DR \d+)(?: ((?:vs\b|against ).*))?", _with_bracketed_limit, text)
    text = re.sub(r"(?i)^toughness(?: ?\+? ?([12]))?$", lambda tough: f"Toughness (DR {tough[1] or 1})", text)
    text = re.sub(r"(?i)^immun(?:e|ity) (?:against|vs\.?) ", "Immunity to ", text)
    text = re.sub(r"(?i)^enhanced defen[sc]es?:? \(?(dodge|parry|block)\b\)?", r"Enhanced \1", text)
    after = re.fullmatch(r"(.*\)) \+?(\d{1,3})", text)
    stem, detail = split_detail(after[1] if after else text)
    if not detail and (pair := re.fullmatch(r"(Pacifism|Appearance|Wealth|Phobia|Injury Tolerance)[,:] (.+)", stem)):
        stem, detail = pair[1], pair[2]
    # In `DR-2 [10]` the dash only parts the name from its level.
    signed = re.fullmatch(r"(?i)(DR|Damage Resistance|Status|Appearance|Reputation) (-\d\d?)", stem)
    if signed and not re.search(r"\[\+?[1-9]", entry):
        return signed[1], int(signed[2]), detail
    if levelled := re.fullmatch(r"(.*[^\d\s])(?: \+?|(?<!\dd)\+)(\d{1,4}(?:\.5)?)", stem):
        return levelled[1], parse_number(levelled[2]), detail
    if detail.isdecimal() and len(detail) < 4:
        return stem, int(detail), ""
    return stem, int(after[2]) if after else None, detail


def _with_bracketed_limit(found: re.Match[str]) -> str:
    return f"{found[1]} ({found[2]})" if found[2] else found[1]


def _require_level(field: str, entry: str) -> tuple[str, int, str]:
    if (found := parse_level(entry)) is None:
        example = "Spear-13" if field == "skills" else "Light-13"
        raise BlockFieldError(field, f"“{entry[:40]}” needs a level, as in {example}.")
    return found


def split_detail(text: str) -> tuple[str, str]:
    """Split `Guns (Pistol)` into `Guns` and `Pistol`."""
    name, bracket, detail = text.partition("(")
    return (name.strip(), detail[:-1]) if bracket and name and detail.endswith(")") else (text, "")


def name_key(name: str) -> str:
    name = normalize(name).replace(" & ", " and ")
    return re.sub(r"\W", "", _OTHER_NAMES.get(name, name))


@cache
def starter_rows(edition: str) -> dict[tuple[type[Row], str], Row]:
    return {
        (type(row), name_key(row.name)): row
        for library in starter_libraries(edition)
        for row in (*library.traits, *library.skills, *library.spells, *library.items)
        if "@" not in row.name
    }
