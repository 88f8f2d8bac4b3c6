"""Rewriting formulas as people type them into the one syntax that the parser accepts."""

import re

from gurps_desk.core.text import normalize

_TOKEN = re.compile(
    r"""(?P<word>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")
    | [‘’“”„](?P<curly>[^‘’“”]*)[‘’“”]
    | (?P<dice>(?P<count>\d+)d(?P<sides>\d*)(?:x(?P<times>\d+))?\b
      (?P<adds>\ ?[-+−–]\ ?\d+(?=\ ?(?:[,)]|$|if\b|else\b)))?)
    | (?P<number>0x[\da-f]+|(?:\d[\d_]*\.?\d*|\.\d+)(?:e[+-]?\d+)?)
      (?P<percent>\ ?%(?:(?=\ (?:if|else|and|or|not|in|of|x)\ )|(?!\ ?[-+−–]?[\w(.])))?
    | (?P<name>[^\W\d][\w.]*)
    | (?P<sign>[<>=!]=|<>|\*\*|//|\S)""",
    re.VERBOSE | re.IGNORECASE,
)
# Not 1,000, which could be read either way.
_DECIMAL_COMMA = re.compile(r"0,(?=\d)|\d+,(?=\d)(?!\d{3}\b)")
_DIE = re.compile(r"d(\d{0,6})")
_JOINERS = frozenset({"and", "or", "not", "in", "if", "else", "then"})
_FLAGS = {"yes": "True", "true": "True", "no": "False", "false": "False"}
_SIGNS = {"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "^": "**"}
_SIGNS |= {"=": "==", "≤": "<=", "≥": ">=", "≠": "!=", "<>": "!="}


def respelled(text: str) -> str:
    """Rewrite `4 × Basic Speed`, `30%`, `2D6 + 1`, `(ST/5)d`, `5,75` and so on for the parser. Quoted text is kept."""
    text, parts, last = " ".join(text.split()), [""], ""
    in_list, at = [False], 0
    starts: list[int] = []
    opened = 0
    while token := _TOKEN.search(text, at):
        if not in_list[-1] and (decimal := _DECIMAL_COMMA.match(text, token.start())):
            text = f"{text[: decimal.end() - 1]}.{text[decimal.end() :]}"
            continue
        at, (part, kind) = token.end(), _respell_token(token)
        if part in ("x", "of") and last in ("name", "value"):
            part, kind = "*", "sign"
        elif parts[-1] == ")" and (die := _DIE.fullmatch(part)):
            parts[opened:] = ["dice", "(", *parts[opened:], f", 0, {int(die[1] or 6)}"]
            part, kind = ")", "value"
        elif part == "(":
            starts.append(len(parts) - (last == "name"))
            in_list.append(last == "name" or parts[-1] == "in")
        elif part == ")" and len(in_list) > 1:
            in_list.pop()
            opened = starts.pop()
        parts.append(f"{parts.pop()}_{part}" if kind == last == "name" else part)
        last = kind
    return " ".join(parts).strip()


def doubtful_comma(text: str) -> str:
    """Find a likely decimal comma that is parsed as a separator, such as `0,5` in `min(st * 0,5, 3)`. Empty if none.

    It is doubted only if another comma is followed by a space.
    """
    found = re.search(r"(\d+),(\d+)", text) if ", " in text else None
    is_decimal = found and respelled(text) == respelled(text.replace(found[0], f"{found[1]}.{found[2]}", 1))
    return found[0] if found and not is_decimal and text.count("'", 0, found.start()) % 2 == 0 else ""


def _respell_token(token: re.Match[str]) -> tuple[str, str]:
    """A token respelled, and whether it is a name, another value or a sign."""
    if token["dice"]:
        adds = normalize(token["adds"] or "0").replace(" ", "")
        count, sides = int(token["count"]), int(token["sides"] or 6)
        if token["times"]:
            more = f" + {int(adds)}" if token["adds"] else ""
            return f"(dice({count}, 0, {sides}) * {int(token['times'])}){more}", "value"
        return f"dice({count}, {int(adds)}, {sides})", "value"
    if token["number"]:
        return f"({token['number']} / 100)" if token["percent"] else token["number"], "value"
    if token["word"] or token["curly"] is not None:
        return token["word"] or repr(token["curly"]), "value"
    if token["sign"]:
        return _SIGNS.get(token["sign"], token["sign"]), "value" if token["sign"] == ")" else "sign"
    name = normalize(token["name"])
    return _FLAGS.get(name, name), "value" if name in _FLAGS else "sign" if name in _JOINERS else "name"
