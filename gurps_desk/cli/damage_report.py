"""What one hit would do to a character, as figures and as text."""

from argparse import Namespace

from gurps_desk.core.dice import parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.text import counted, normalize
from gurps_desk.core.working import Worked
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.declaration import RANDOM_LOCATION
from gurps_desk.play.base.blow import Blow
from gurps_desk.play.base.lookups import sheet_in
from gurps_desk.play.commands.damage_shorthand import read_damage
from gurps_desk.play.commands.direct_damage import DirectDamage, checked_distance, deal_damage, fixed_blow
from gurps_desk.play.procedures.trait_questions import unanswered_trait_questions
from gurps_desk.play.procedures.weapon_qualities import unknown_qualities
from gurps_desk.play.state.lost_dr import lost_dr_text
from gurps_desk.rules.damage_phrases import tags_in


def hit_from_options(campaign: Campaign, who: str, options: Namespace) -> DirectDamage:
    victims, harm = read_damage(campaign, options.damage, [who])
    if victims != (who,) or parse_dice(harm.amount).count:
        raise DeskError("Give the total that was rolled and its type, such as “12 cut” or “15(5) burn”.")
    if (location := normalize(options.at or harm.location)) == RANDOM_LOCATION:
        raise DeskError("Give the location that was hit.")
    return harm._replace(
        location=location,
        tags=tags_in(",".join((*harm.tags, *options.tag))),
        distance=harm.distance if options.distance is None else checked_distance(options.distance),
        side=options.side or harm.side,
    )


class DamageReport:
    def __init__(self, campaign: Campaign, who: str, harm: DirectDamage) -> None:
        self._blow: Blow = fixed_blow(campaign, who, harm)
        self._lost = {"hp": max(0, self._blow.injury.whole)}
        if self._blow.pool != "hp":
            # Apply the damage for real, since a loss beyond 0 FP also comes off HP.
            self._lost = sheet_in(deal_damage(campaign, [who], harm), who).state.spent

    @property
    def figures(self) -> dict[str, int]:
        return {
            "injury": self._lost.get("hp", 0),
            "fatigue": self._lost.get("fp", 0),
            "dr": self._blow.dr.whole,
            "knockback": self._blow.knockback.whole,
            "dr_lost": sum(each.points for each in self._blow.dr_lost),
        }

    @property
    def text(self) -> str:
        blow, figures = self._blow, self.figures
        kind = ", ".join((str(blow.aftermath.facts["damage.name"]), *blow.tags))
        lines = [f"{blow.victim.character.name}: {blow.rolled} {kind} to the {blow.place.name.lower()}"]
        lines += _working(f"DR {figures['dr']}", blow.dr)
        lost = f"Injury {figures['injury']}" + "".join(f", {mark}" for mark in blow.injury_notes)
        if blow.pool != "hp":
            lost = f"Fatigue {figures['fatigue']}, and injury {figures['injury']}"
        lines += _working(lost, blow.injury)
        if blow.pool != "hp" and blow.victim.score(blow.pool) <= 0:
            lines.append("  It has no FP to lose.")
        if blow.knockback.terms:
            lines += _working(f"Knockback {counted(figures['knockback'], 'yard')}", blow.knockback)
        lines += (f"DR lost: {each.points} from {lost_dr_text(blow.victim, each)}" for each in blow.dr_lost)
        if unknown := list(unknown_qualities(blow)):
            lines.append(f"It would matter if the attack were {' or '.join(unknown)}: say so with --tag.")
        lines += (f"The sheet leaves this open: {each}" for each in unanswered_trait_questions(blow))
        return "\n".join(lines)


def _working(title: str, worked: Worked) -> list[str]:
    return [title, *(f"  {figure:>6}  {reason}" for figure, reason in worked.rows())]
