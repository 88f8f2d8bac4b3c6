"""House rules in a file of their own, to carry from one campaign to another.

A pack holds a `rulebook` just as a campaign does, so the two share a format version, migrations and checks.
"""

from pathlib import Path
from typing import NamedTuple

from pydantic_core import to_json

from gurps_desk.core.errors import DeskError
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.storage.atomic import write_atomically
from gurps_desk.storage.campaign_file import campaign_from_json, naming_file_in_errors
from gurps_desk.storage.file_names import name_from_path
from gurps_desk.storage.json_text import parse_json
from gurps_desk.storage.older_formats.migrations import FORMAT_VERSION
from gurps_desk.storage.size_limits import check_size, read_at_most

EXTENSION = ".gurps-rules"
KIND = "rule-pack"
MOST_MEGABYTES = 2
MOST_RULES = 200
MOST_EFFECTS = 2000


class RulePack(NamedTuple):
    name: str
    rulebook: Rulebook
    """Its edition is the one that the rules were played under."""
    character_names: dict[str, str]
    """Names by character id, for rules that apply to one character. Another campaign may have only the same name."""


def is_rule_pack(path: Path) -> bool:
    return path.suffix.lower() == EXTENSION


def read_pack(path: Path) -> RulePack:
    with naming_file_in_errors(path):
        return _pack_from(parse_json(read_at_most(path, MOST_MEGABYTES, "A rule pack")), name_from_path(path))


def write_pack(pack: RulePack, path: Path) -> None:
    heading = {"kind": KIND, "format_version": FORMAT_VERSION, "name": pack.name}
    rulebook = {"edition": pack.rulebook.edition} | pack.rulebook.model_dump(mode="json", exclude_defaults=True)
    names = {"character_names": pack.character_names} if pack.character_names else {}
    content = to_json({**heading, "rulebook": rulebook, **names}, indent=2) + b"\n"
    try:
        check_size(len(content), MOST_MEGABYTES, "A rule pack")
        _check_count(pack.rulebook.rules)
    except DeskError as error:
        raise DeskError(f"{path} was not saved: {error}") from error
    write_atomically(path, content)


def _pack_from(data: object, file_name: str) -> RulePack:
    if not isinstance(data, dict) or "format_version" not in data:
        raise DeskError("It is not a GURPS Desk rule pack.")
    if "kind" not in data:
        raise DeskError(
            "It is a campaign or a player's file, not a rule pack. Open it, and export its rules from the Rules page."
        )
    if data["kind"] != KIND:
        raise DeskError(f"It is not a rule pack, as its kind is not “{KIND}”.")
    parts = {key: data[key] for key in ("format_version", "name", "rulebook") if key in data}
    holder = campaign_from_json({"name": file_name} | parts)
    if not holder.rulebook.rules:
        raise DeskError("It holds no rules.")
    _check_count(holder.rulebook.rules)
    names = data.get("character_names", {})
    if not (isinstance(names, dict) and all(isinstance(name, str) for name in names.values())):
        raise DeskError("It is damaged at character_names, which must give a name for each id.")
    return RulePack(holder.name.strip() or file_name, holder.rulebook, names)


def _check_count(rules: tuple[Rule, ...]) -> None:
    if len(rules) > MOST_RULES or sum(len(rule.effects) for rule in rules) > MOST_EFFECTS:
        raise DeskError(f"A rule pack may hold at most {MOST_RULES} rules, with {MOST_EFFECTS:,} effects in all.")
