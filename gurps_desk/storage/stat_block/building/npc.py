"""Making a character that shows exactly a stat block's figures under its own edition."""

import math
import re
from collections.abc import Callable
from typing import TypeVar

from gurps_desk.core.dice import Dice, parse_dice
from gurps_desk.core.errors import DeskError
from gurps_desk.core.numbers import Number
from gurps_desk.core.text import normalize
from gurps_desk.model.bonus import Bonus, StatBonus
from gurps_desk.model.build import Build, Profile
from gurps_desk.model.character import Character
from gurps_desk.model.effect import Adjustment
from gurps_desk.model.rows import Item, Note, Trait
from gurps_desk.model.rule import Rule, Rulebook
from gurps_desk.model.tree import R
from gurps_desk.rules.derived.sheet import Sheet, sheet_of
from gurps_desk.rules.weapon_notation import leading_number
from gurps_desk.storage.importing.plain_rules import plain_rules
from gurps_desk.storage.stat_block.block import (
    BlockFieldError,
    StatBlock,
    errors_in_field,
    figure_value,
    refuse_if_too_long,
)
from gurps_desk.storage.stat_block.building.defenses import (
    Defense,
    has_stated_level,
    with_a_parrying_limb,
    with_defense,
    with_figures,
    with_weapons,
)
from gurps_desk.storage.stat_block.building.remark_notes import statement_notes
from gurps_desk.storage.stat_block.building.total_dr import is_natural, less_own_dr
from gurps_desk.storage.stat_block.building.unprinted_attacks import fitted_to_body, unarmed_attacks
from gurps_desk.storage.stat_block.parsing.armor import KINDS, PRINTED_ARMOR, armor_bonuses, bane_in
from gurps_desk.storage.stat_block.parsing.attack_lines import split_attacks
from gurps_desk.storage.stat_block.parsing.attack_rows import (
    as_innate,
    is_beast,
    merged_by_name,
    row_for_attack,
    skills_among,
    with_gear,
    with_listed_traits,
    with_printed_levels,
    with_spells_attacks,
    without_repeated_attack,
)
from gurps_desk.storage.stat_block.parsing.attacks import parse_attack, with_levels_shared
from gurps_desk.storage.stat_block.parsing.gear import NATURAL, NO_NATURAL_ATTACKS, NOT_INCLUDED, item_from, states_dr
from gurps_desk.storage.stat_block.parsing.list_splitting import list_entries
from gurps_desk.storage.stat_block.parsing.text_cleanup import DICE, clean_pasted_text
from gurps_desk.storage.stat_block.parsing.traits_and_skills import skill_from, spell_from, trait_from, with_techniques

T = TypeVar("T")

AS_GIVEN = "Figures as Given"
"""The trait that holds the difference between a printed figure and the book's."""

_STATS = ("st", "dx", "iq", "ht", "will", "per", "hp", "fp", "basic_speed", "sm")
_DEFENSES: tuple[Defense, ...] = ("parry", "block")
_WITH_SHIELD = re.compile(
    r"(?i)\bDB ?\+?\d\W+(?:already )?included"
    r"|\b(?:defenses|dodge|parry)(?: already| all| and \w+)* includes?(?: (?!not|but)\S+){0,6} \b(?:shield|DB)"
)
HOUSE_RULED = "Its figures include house rules"
"""A marker in a block's notes, which stops the campaign's house rules from being applied a second time."""
_POUNDS_IN_A_KILOGRAM = 2.2046
_MOVE_TRIES = 12
_MOST_ROWS = 400


def npc_sheet(block: StatBlock, usual_edition: str, house_rules: Rulebook | None = None) -> Sheet:
    """The NPC under its edition alone, or under `house_rules` if the block says that its figures include such rules.

    A `BlockFieldError` says what could not be read.
    """
    refuse_if_too_long("".join((block.attacks, block.traits, block.skills, block.spells, block.gear, block.notes)))
    rulebook = plain_rules(block.edition or usual_edition)
    if house_rules and house_rules.edition == rulebook.edition and HOUSE_RULED in " ".join(block.notes.split()):
        rulebook = house_rules
    return _NpcBuilder(block, rulebook).sheet


class _NpcBuilder:
    """Adjusts the character until each printed number is matched, starting with those that others depend on."""

    def __init__(self, block: StatBlock, rulebook: Rulebook) -> None:
        self._block, self._rulebook = block, rulebook
        self._figures = {key: text.strip() for key, text in block.figures.items() if text.strip()}
        attacks = with_levels_shared(self._parsed("attacks", lambda line, _: parse_attack(line)))
        with errors_in_field("attacks"):
            self._attacks = [(attack, row_for_attack(attack, rulebook.edition)) for attack in attacks]
        self._character = Character(name=block.name.strip() or "NPC", role="npc", build=self._rows())
        self._match_stats()
        self._match_strength()
        self._match_move()
        self._match_armor()
        self._match_damage()
        self._match_defenses()

    @property
    def sheet(self) -> Sheet:
        return sheet_of(self._character, self._rulebook)

    def _rows(self) -> Build:
        edition = self._rulebook.edition
        spells, owners = with_spells_attacks(self._parsed("spells", spell_from), [owner for _, owner in self._attacks])
        traits = self._with_bane(self._parsed("traits", trait_from))
        listed_gear = self._parsed("gear", item_from)
        owners = [as_innate(owner, traits, listed_gear, self._number("iq")) for owner in owners]
        natural = merged_by_name([owner for owner in owners if isinstance(owner, Trait)])
        wielded = merged_by_name([owner for owner in owners if isinstance(owner, Item)])
        weapons, gear = with_gear(wielded, listed_gear, edition)
        has_none = any(trait.name == NO_NATURAL_ATTACKS for trait in traits)
        unarmed = [] if has_none else [unarmed_attacks(traits, edition)]
        traits = [trait for trait in traits if trait.name != NO_NATURAL_ATTACKS]
        natural, traits = with_listed_traits(natural, traits)
        # Claws and teeth are among the printed attacks already.
        strikes = any(NATURAL.search(normalize(row.name)) or any(w.damage.dice for w in row.weapons) for row in natural)
        traits = [trait.but(weapons=()) for trait in traits] if strikes else traits
        printed = [attack for attack, _ in self._attacks]
        skills = with_techniques(self._parsed("skills", skill_from), edition)
        skills += skills_among(printed, skills, edition)
        traits = [without_repeated_attack(trait, printed) for trait in traits]
        listed = tuple(map(self._unarmored, traits))
        if not strikes:
            listed = fitted_to_body((*listed, *unarmed), self._number("sm") or 0)
        build = Build(
            counts_points=False,
            profile=Profile(height=self._number("height"), weight=self._number("weight")),
            traits=(*listed, *natural),
            skills=tuple(skills),
            spells=tuple(with_printed_levels(spell, printed, skills) for spell in spells),
            carried=tuple(
                with_printed_levels(item, printed, skills) for item in (*weapons, *map(self._unarmored, gear))
            ),
            notes=(Note(notes=self._block.notes.strip()),) if self._block.notes.strip() else (),
        )
        return build.but(notes=(*build.notes, *statement_notes(build)))

    def _with_bane(self, traits: list[Trait]) -> list[Trait]:
        """For a DR like `15 (not vs. silver)`, add a trait with that bane in place of any plain Damage Resistance."""
        printed = self._figures.get("dr", "")
        if not bane_in(printed):
            return traits
        others = (each for each in traits if not re.match("Damage Resistance(?!.*Limited)|DR(?!.*Limited)", each.name))
        return [*others, trait_from(f"Damage Resistance {printed.replace('*', '')}", self._rulebook.edition)]

    def _parsed(self, field: str, parse: Callable[[str, str], T]) -> list[T]:
        split = split_attacks if field == "attacks" else list_entries
        entries = [
            str(entry) for line in getattr(self._block, field).splitlines() for entry in split(clean_pasted_text(line))
        ]
        if len(entries) > _MOST_ROWS:
            raise BlockFieldError(field, f"There may be at most {_MOST_ROWS}.")
        with errors_in_field(field):
            return [parse(entry, self._rulebook.edition) for entry in entries]

    def _unarmored(self, row: R) -> R:
        """The row without library DR or PD that the printed total includes. `less_own_dr` allows for what is kept."""
        kept = not isinstance(row, Item) or states_dr(row) or is_natural(self._figures.get("dr", ""))
        totals = self._figures.keys() & ({"pd"} if kept else {"dr", "pd"})
        return row.but(bonuses=tuple(bonus for bonus in row.bonuses if bonus.to not in totals))

    def _number(self, key: str) -> Number | None:
        if key not in self._figures:
            return None
        with errors_in_field(key):
            return figure_value(key, self._figures[key])

    def _buy(self, stat: str, levels: Number) -> None:
        if levels and stat in self.sheet.rules.stats:
            self._character = self._character.with_build(bought={**self._character.build.bought, stat: levels})

    def _grant(self, *bonuses: Bonus) -> None:
        traits = self._character.build.traits
        if bonuses := tuple(bonus for bonus in bonuses if bonus.amount):
            held = next((trait for trait in traits if trait.name == AS_GIVEN), Trait(name=AS_GIVEN))
            others = (trait for trait in traits if trait is not held)
            self._character = self._character.with_build(traits=(*others, held.but(bonuses=held.bonuses + bonuses)))

    def _match(self, slot: str, figure: Number | None) -> None:
        if figure is not None:
            self._grant(StatBonus(to="stat", stat=slot, amount=figure - self.sheet.work(slot).value))

    def _match_stats(self) -> None:
        for stat in _STATS:
            if (score := self._number(stat)) is not None:
                self._buy(stat, self.sheet.levels_for_score(stat, score))

    def _match_move(self) -> None:
        if (move := self._number("move")) is not None:
            short = move - self.sheet.move().value
            # Under a load, a level of Basic Move changes Move by less than 1.
            tries = (short + (more if short > 0 else -more) for more in range(_MOVE_TRIES))
            self._buy("basic_move", next((levels for levels in tries if self._move_with(levels) == move), short))
            self._match("move", move)

    def _move_with(self, levels: Number) -> Number:
        bought = {**self._character.build.bought, "basic_move": levels}
        return sheet_of(self._character.with_build(bought=bought), self._rulebook).move().value

    def _match_strength(self) -> None:
        lift = self._number("basic_lift")
        if lift and "k" in self._figures["basic_lift"].lower():
            # The game counts a kilogram as 2 lb. Ignore a lift that is just ST's usual lift, converted exactly.
            exact = lift / 2 * _POUNDS_IN_A_KILOGRAM
            lift = None if math.isclose(exact, self.sheet.work("basic_lift").value, rel_tol=0.03) else lift
        self._match("basic_lift", lift)
        if text := self._figures.get("damage"):
            with errors_in_field("damage"):
                printed = [parse_dice(dice) for dice in re.findall(DICE, normalize(text))]
                now = int(self.sheet.score("striking_st"))
                nearest_first = sorted(range(max(1, now - 30), now + 31), key=lambda strength: abs(strength - now))
                fitting = (st for st in nearest_first if printed == self._thrust_and_swing(st))
                if len(printed) != 2:
                    raise DeskError("Give thrust and swing, as in 1d-1/1d+1, or leave it empty.")
                if (strength := next(fitting, None)) is None:
                    self._define_damage(*printed)
            self._match("striking_st", strength)

    def _define_damage(self, thrust: Dice, swing: Dice) -> None:
        """Fix thrust and swing with a rule, for dice that no ST gives, as under another damage table."""
        effects = (
            Adjustment(do="define", slot=slot, formula=f"dice({dice.count}, {dice.adds})", label="as given")
            for slot, dice in (("thrust", thrust), ("swing", swing))
        )
        self._character = self._character.with_build(own_rule=Rule(id="own", name=AS_GIVEN, effects=tuple(effects)))

    def _thrust_and_swing(self, strength: int) -> list[object]:
        return [self.sheet.basic_damage(muscle, strength) for muscle in ("thrust", "swing")]

    def _match_armor(self) -> None:
        bonuses = [
            each for key in ("dr", "pd") if key in self._figures for each in armor_bonuses(key, self._figures[key])
        ]
        all_over = any(bonus.to == "dr" and {*KINDS} <= {*bonus.locations} for bonus in bonuses)
        self._character, bonuses = less_own_dr(self.sheet, bonuses, natural=is_natural(self._figures.get("dr", "")))
        # A row is one layer, which is flexible or rigid as a whole.
        flexible, rigid = ([each for each in bonuses if each.flexible is kind] for kind in (True, False))
        layers = [flexible, rigid] if flexible and any(each.to == "dr" for each in rigid) else [bonuses]
        for layer in layers:
            # DR in some places only is worn, which matters to a blow on a bare head.
            partial = not all_over or layer is not layers[0]
            if partial and any(bonus.to == "dr" and {*bonus.locations} - {"eye"} for bonus in layer):
                armor = Item(name=PRINTED_ARMOR, bonuses=tuple(layer))
                self._character = self._character.with_build(carried=(*self._character.build.carried, armor))
            else:
                self._grant(*layer)

    def _match_damage(self) -> None:
        """Fix the level of each attack with printed dice, so that its skill's damage bonus is not added on top."""
        printed = {weapon.id for attack, owner in self._attacks if attack.damages for weapon in owner.weapons}
        levels = {
            attack.weapon.id: attack.level.whole
            for attack in self.sheet.attacks
            if attack.weapon.id in printed and len(attack.damage_adds.terms) > 1
        }
        self._character = with_weapons(
            self._character, lambda w: w.but(fixed_level=levels[w.id]) if w.id in levels else w
        )

    def _is_above_its_skill(self, kind: Defense, by: int) -> bool:
        """Whether the printed Parry or Block is exactly `by` more than the best that a stated level gives."""
        skilled = filter(has_stated_level, self.sheet.attacks)
        best = max((found.whole for each in skilled if (found := getattr(each, kind))), default=None)
        return best is not None and leading_number(self._figures.get(kind, "")) == best + by

    def _match_defenses(self) -> None:
        if "parry" in self._figures or not is_beast(self._character.build.traits, self._number("iq")):
            self._character = with_a_parrying_limb(self.sheet)
        dodge, shield = self._number("dodge"), self.sheet.shield.whole
        # Some blocks include the shield's bonus in their defenses, which shows in the Dodge.
        left_out = any(NOT_INCLUDED in item.notes for item in self._character.build.carried)
        said = (*(item.notes for item in self._character.build.carried), self._block.notes)
        included = dodge == self.sheet.dodge().whole + shield or any(map(_WITH_SHIELD.search, said))
        counted = shield if included and not left_out else 0
        self._match("dodge", None if dodge is None else dodge - counted)
        # Or in a Parry and Block that are above their skills' by that much.
        plain_block = self._is_above_its_skill("block", 0)
        for kind in _DEFENSES:
            counted = shield if self._is_above_its_skill(kind, shield) and not (left_out or plain_block) else counted
            if kind in self._figures:
                self._character = with_defense(self._character, self._rulebook, kind, self._figures[kind], counted)
            wanted = {
                weapon.id: (leading_number(text) - counted, text.upper().lstrip("0123456789"))
                for attack, owner in self._attacks
                if (text := attack.statistics.get(kind, ""))[:1].isdecimal()
                for weapon in owner.weapons
            }
            self._character = with_figures(self._character, self._rulebook, kind, wanted)
