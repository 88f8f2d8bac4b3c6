"""Printed DR and PD: `3`, `4/2*`, `5 (torso), 2 (arms and legs)`."""

import re
from collections.abc import Iterator, Sequence

from gurps_desk.core.text import normalize
from gurps_desk.model.bonus import ArmorBonus
from gurps_desk.rules.attack_text.words import TYPE
from gurps_desk.rules.derived.armor_layers import FRONTAL
from gurps_desk.storage.stat_block.block import BlockFieldError
from gurps_desk.storage.stat_block.parsing.list_splitting import split_outside_brackets

PRINTED_ARMOR = "Armor"
"""The item that holds a printed DR which covers only some places."""

KINDS = ("skull", "face", "neck", "torso", "vitals", "groin", "arm", "leg", "hand", "foot", "wing", "tail", "fin")
_COVERS = {kind.removesuffix("s"): (kind,) for kind in (*KINDS, "eye")} | {
    "torso": ("torso", "vitals", "groin"),
    "body": ("torso", "vitals", "groin"),
    "chest": ("torso", "vitals"),
    "head": ("skull", "face"),
    "brain": ("skull",),
    "limb": ("arm", "leg"),
    "feet": ("foot",),
}
_GARMENTS = {
    "sleeves": "arms",
    "leggings|greaves|trousers|pants": "legs",
    "gloves|gauntlets": "hands",
    "boots|shoes|sollerets": "feet",
    "helm(?:et)?|cap|coif": "skull",
}
_PLACE = rf"(?:{'|'.join(_COVERS)})s?\b"
PLACES = rf"{_PLACE}(?:(?:,? and |, | ?[/&] ?){_PLACE}){{0,12}}"
"""A pattern for `arms and legs`."""
ARMOR = r"\b(?:armou?r|\w*mail|\w*plate|leathers?|scales?|hides?|furs?|helm(?:et)?|vest|cuirass|jerkin|shell|cloth)\b"
CRUSHING = r"\((\d+)\*? (?:vs\.?|against) cr(?:ushing|\.)?\)"
HARMS = rf"{TYPE}(?:(?:,? and |,? or |, | ?[/&] ?){TYPE}){{0,8}}"
_AGAINST = re.compile(
    rf"(?<![\w+-])(?:dr )?(\d{{1,4}})\*? (?:vs\.?|versus|against) ({HARMS})(?: damage| attacks)?(?= ?[,;)])"
)
_FROM_BEHIND = re.compile(r"\b(?:(\d{1,4})\*? from behind|front only)\b")
BALLISTIC = re.compile(
    r"\b(?:ballistic|kevlar|tactical|reflex|nanoweave|bulletproof|frag|flak|(?<!mail )(?<!leather )(?<!scale )vest)\b",
    re.I,
)
_WITH_EYES = re.compile(r"\b(?:includ\w+|even) (?:on )?(?:the |its )?eyes\b")
_UNDERSTOOD = (
    r"\b(?:tough skin|includ(?:es|ing)|even|total|over|flexible|natural|elsewhere|all|others?|locations?|rest"
    r"|except|not?|but|on|the|and)\b"
)
_NARROWS = r"\d|\b(?:not?|vs|against|only|except)\b"
BANE = r"(?:not|none|no DR|except|useless) (?:vs\.?|versus|against) ([a-z][a-z /-]*)"
_LAYER = re.compile(r"(\d{1,4})(?:/(\d{1,4}))?(\*|f\b)? ?(.*)")


def armor_bonuses(key: str, text: str) -> list[ArmorBonus]:
    """Parse printed `dr` or `pd`. A split's second figure is against crushing. Eyes are bare unless named (B46)."""
    found = [_LAYER.fullmatch(part.strip()) for part in split_outside_brackets(normalize(text), ",;")]
    # The torso stands for the vitals and groin too, unless they have figures of their own.
    apart = {kind for layer in found if layer and "torso" not in places_in(layer[4]) for kind in places_in(layer[4])}
    layers = [
        (layer, [kind for kind in places if "torso" not in places or kind not in apart & {"vitals", "groin"}])
        for layer in found
        if layer
        for places in [places_in(layer[4])]
    ]
    if len(layers) < len(found):
        raise BlockFieldError(key, f"“{text[:40]}” is not a figure such as 2, or 4 (torso), 2 (arms).")
    named = {kind for _, places in layers for kind in places}
    bonuses, covered = [], set[str]()
    for layer, places in layers:
        elsewhere = [kind for kind in KINDS if kind not in named] if named or key == "dr" else ["all"]
        locations = tuple(kind for kind in with_eyes(places or elsewhere, layer[4]) if kind not in covered)
        covered.update(locations)
        if not locations:
            continue
        bonus = ArmorBonus(to="pd" if key == "pd" else "dr", locations=locations)
        bonus = bonus.but(flexible=layer[3] == "*" or "tough skin" in layer[4])
        figures = _figures(*layer.groups("")) if key == "dr" else [(int(layer[1]), "")]
        bonuses += [bonus.but(amount=amount, against=against) for amount, against in figures]
    return bonuses


def _figures(first: str, second: str, mark: str, remark: str) -> Iterator[tuple[int, str]]:
    """A layer's DR, then what it adds against each harm. Ballistic armor is split the other way round (B284)."""
    ballistic = second and BALLISTIC.search(remark)
    usual = int(second if ballistic else first)
    # F is for the front only (B282).
    rear = _FROM_BEHIND.search(remark + " front only" * (mark == "f"))
    all_round = int(rear[1] or 0) if rear else usual
    yield all_round, ""
    if rear:
        yield usual - all_round, FRONTAL
    if second:
        yield (int(first) - usual, "piercing and cutting") if ballistic else (int(second) - usual, "crushing")
    yield from ((int(total) - usual, harm) for total, harm in _AGAINST.findall(remark))


def with_eyes(places: Sequence[str], remark: str) -> tuple[str, ...]:
    return (*places, "eye") if _WITH_EYES.search(remark) else tuple(places)


def layers_text(text: str) -> str:
    """Rewrite `3 on torso` or `5 (3 on limbs)` so that each figure is followed by its own locations in brackets."""
    text = re.sub(rf"(?i)^(\d+)(\*?)([^\d,;]*?) ?{CRUSHING}", r"\1/\4\2\3", text)
    text = re.sub(r"(?i)^(\d+)/(\d+) \(front ?/ ?(?:back|rear|others?)\)$", r"\1 (\2 from behind)", text)
    by_place = rf"(?i)(\d+)/(\d+)(\*?) \(({PLACES}) ?/ ?({PLACES}|(?:all )?others?(?: locations)?|rest|elsewhere)\)"
    text = re.sub(by_place, r"\1\3 (\4), \2\3 (\5)", text)
    text = re.sub(r"^(\d+)\((\d+)\)$", r"\1/\2", text)
    text = re.sub(r"\) (?=\d)", "), ", text)
    text = re.sub(r"(?<=[a-z)]) ?/ ?(?=\d)", ", ", text)
    inner = rf"(?:(?:DR )?(\d+\*?) (?:(?:on|over|for) )?(?:the )?({PLACES})|({PLACES}):? (?:DR )?(\d+\*?))"
    if whole := re.fullmatch(rf"(\d+\*?) ?\(((?:{inner}(?:[,;] )?){{1,12}})\)", text, re.IGNORECASE):
        layers = re.findall(inner, whole[2], re.IGNORECASE)
        return ", ".join((whole[1], *(f"{a or d} ({b or c})" for a, b, c, d in layers)))
    where = rf"(?i)(?<=[\d*]) (?:(?:on|over|for|to) )?(?:the |its )?({PLACES}|elsewhere)(?: only)?(?![^()]*\))"
    return re.sub(where, r" (\1)", text)


def bane_in(text: str) -> str:
    """What bypasses the DR, such as `silver` in `15 (not vs. silver)`. Empty if nothing does."""
    found = re.fullmatch(rf"\d+\*? ?\({BANE}\)", text, re.IGNORECASE)
    return found[1] if found else ""


def armor_doubt(text: str) -> str:
    """Why a DR may not be applied as it was meant. A remark must say only where it is, or what it is made of."""
    for remark in (
        () if bane_in(text) else re.findall(r"\((.*?)\)", _AGAINST.sub("", _FROM_BEHIND.sub("", normalize(text))))
    ):
        rest = re.sub(rf"{PLACES}(?: only)?|{_UNDERSTOOD}|\W", "", remark)
        if rest and (re.search(_NARROWS, re.sub(f"{PLACES} only", "", remark)) or not re.search(ARMOR, remark)):
            return "Its remark is not applied."
    return ""


def places_in(remark: str) -> list[str]:
    """The locations a remark names, less its exceptions. Exceptions alone leave all the others."""
    remark = re.sub(r"\b(?:includ(?:es|ing)|even)\b[^;]*", "", remark)
    exception = re.search(r"\bexcept\b|(?:[,;]|\bbut) not?\b", remark)
    if exception and (covered := _locations_named(remark[: exception.start()])):
        bare = _locations_named(remark[exception.end() :])
        return [kind for kind in covered if kind not in bare]
    named = _locations_named(remark)
    if named and re.search(r"\b(except|not|no|all but)\b", remark):
        return [kind for kind in KINDS if kind not in named]
    return named


def places_of_garment(name: str) -> str:
    """`arms, legs` for `leather sleeves and leggings`. Empty if it may cover the torso too."""
    garments = re.split(r"(?i),? (?:and|with|&) |, ", name)
    places = [
        next((place for names, place in _GARMENTS.items() if re.search(rf"(?i)\b(?:{names})$", each)), "")
        for each in garments
    ]
    return ", ".join(places) if all(places) else ""


def _locations_named(text: str) -> list[str]:
    kinds = (kind for word in re.findall(r"[a-z]+", text) for kind in _COVERS.get(word.removesuffix("s"), ()))
    return list(dict.fromkeys(kinds))
