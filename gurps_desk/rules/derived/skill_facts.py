"""What rules can ask about a skill, and about what it defaults to."""

from gurps_desk.core.formula import Value, formula
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.rows import Learned, Skill
from gurps_desk.rules.derived.stat_sheet import StatSheet
from gurps_desk.rules.evaluation.dependencies import names_read
from gurps_desk.rules.evaluation.scope import RuleScope, Situation


def skill_situation(row: Learned, stat_id: str, attribute: Worked) -> Situation:
    return Situation(
        {
            "skill.name": row.name,
            "skill.specialty": row.specialty if isinstance(row, Skill) else "",
            "skill.tags": normalize(", ".join(row.tags)),
            "skill.stat": stat_id,
            "skill.attribute": attribute.value,
            "skill.points": row.points,
            "skill.spell": not isinstance(row, Skill),
            "difficulty": "technique" if isinstance(row, Skill) and row.technique else row.difficulty,
        }
    )


def default_facts(skill: Skill | None, stat_id: str) -> dict[str, Value]:
    return {
        "default.name": skill.name if skill else stat_id,
        "default.specialty": skill.specialty if skill else "",
        "default.from_skill": skill is not None,
    }


def may_open_defaults(sheet: StatSheet, skill: Situation) -> bool:
    """Whether a rule might give the skill a new default. If not, the other skills need not be tried in turn."""
    for effect, rule in sheet.rules.adjustments.get("default.modifier", ()):
        tests = (each for each in formula(effect.when).conditions if not _reads_the_default(names_read(rule, each)))
        if effect.do == "define" and all(RuleScope(sheet, rule, skill).evaluate(each) for each in tests):
            return True
    return False


def _reads_the_default(names: set[str]) -> bool:
    return any(name == "value" or name.startswith("default.") for name in names)
