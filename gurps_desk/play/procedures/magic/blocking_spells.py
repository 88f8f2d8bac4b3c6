"""Blocking spells, which are cast in place of a defense (B241)."""

from dataclasses import replace

from gurps_desk.core.formula import Value
from gurps_desk.core.text import normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.task import Answer
from gurps_desk.model.tree import leaves
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Choice, Prompt, Steps
from gurps_desk.play.procedures.magic import spellcasting
from gurps_desk.play.procedures.rule_checks import checks
from gurps_desk.play.procedures.rule_checks.rule_actions import CheckContext
from gurps_desk.play.procedures.success_rolls import log_roll
from gurps_desk.play.state.attacks.defense_choices import Defender
from gurps_desk.play.state.magic.casting_figures import CastingFigures, plain_casting
from gurps_desk.play.state.roll_prompts import fixed_prompt

_PREFIX = "spell:"


def is_chosen(answer: Answer) -> bool:
    return answer.choice.startswith(_PREFIX) and not answer.skipped


def offered(draft: Draft, defender: Defender, prompt: Prompt) -> Prompt:
    """The defense prompt, with the defender's blocking spells before its last choice, which is no defense."""
    if not (known := _known_spells(draft, defender)):
        return prompt

    def targets(choice: str, options: tuple[str, ...]) -> Worked | None:
        return known[choice].target if choice in known else prompt.targets(choice, options)

    def choice(key: str, figures: CastingFigures) -> Choice:
        cost = f"{figures.casting.energy} {figures.sheet.rules.name_of(figures.casting.pool)}"
        return Choice(key, f"{figures.spell.name} ({cost})", _refusal(defender, figures), "L")

    spells = (choice(key, figures) for key, figures in known.items())
    return replace(prompt, choices=(*prompt.choices[:-1], *spells, prompt.choices[-1]), targets=targets)


def cast(draft: Draft, defender: Defender, answer: Answer) -> Steps[dict[str, Value]]:
    """Resolve a blocking spell from its roll. Returns the `defense.…` variables, with `success`."""
    who = defender.sheet.character.id
    if (figures := _known_spells(draft, defender).get(answer.choice)) is None:
        return {}
    if reason := _refusal(defender, figures):
        draft.say(who, f": The GM allows {figures.spell.name} despite the rules. {reason}", kind="ruling")
    if (result := log_roll(draft, who, figures.spell.name, answer, figures.spell)) is None:
        return {}
    situation = yield from spellcasting.pay(draft, figures, result)
    yield from checks.play_checks(draft, "spell_cast", CheckContext(who, situation))
    # It stops one hit, however well it is cast.
    return {
        "defense": "spell",
        "defense.rolled": True,
        "defense.margin": min(0, result.margin),
        "success": result.success,
    }


def cast_as_declared(draft: Draft, defender: Defender, declared: Answer) -> Steps[dict[str, Value]]:
    """Roll and cast a blocking spell chosen before the attack was rolled. It costs nothing unless it is needed."""
    who = defender.sheet.character.id
    if (figures := _known_spells(draft, defender).get(declared.choice)) is None:
        return {}
    target = figures.target.plus(declared.modifier, "GM's modifier")
    answer = yield fixed_prompt(f"defend:{who}:{declared.choice}", figures.spell.name, who, target)
    return (yield from cast(draft, defender, answer.but(choice=declared.choice)))


def _known_spells(draft: Draft, defender: Defender) -> dict[str, CastingFigures]:
    """The blocking spells, by choice key. `Regular or Blocking` spells only aid a defense, and are left out."""
    sheet, found = draft.sheet(defender.sheet.character.id), {}
    for spell in leaves(sheet.build.spells):
        if normalize(spell.spell_class) == "blocking":
            figures = CastingFigures(draft.campaign, sheet, spell, plain_casting(draft.campaign, sheet, spell))
            found[_PREFIX + spell.id] = replace(figures, casting=figures.casting.but(energy=figures.energy_for(1)))
    return found


def _refusal(defender: Defender, figures: CastingFigures) -> str:
    """Why the spell cannot be cast as a defense. Whatever forbids a dodge, such as a rear attack, forbids it too."""
    situation = defender.situation().given(dict(figures.situation.facts))
    return (
        figures.refusal
        or defender.refusal(defender.defenses["dodge"])
        or figures.sheet.refusal("spell.defends", situation)
    )
