"""Builds fighters, and plays fights with dice that the test types."""

from gurps_desk.model.bonus import ArmorBonus, ShieldBonus, StatBonus
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.character import Character
from gurps_desk.model.declaration import Declaration
from gurps_desk.model.rows import Item, Skill, Trait, TraitModifier
from gurps_desk.model.task import Answer, Attempt, MakeRolls, TakeDamage
from gurps_desk.model.weapon import Damage, Default, Weapon
from gurps_desk.play import engine
from gurps_desk.play.base import answers
from gurps_desk.play.base.lookups import combatant_in, sheet_in
from gurps_desk.play.commands import declarations, fight, turns
from gurps_desk.play.state import turn_order
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.rules.packs import preset_rulebook
from tests.support.rulebooks import rulebook_with


def weapon(name, skill, dice="2d", type="cut", divisor=1, **figures):
    """The item's id and the weapon's are both `name`."""
    figures = {"reach": "1", "parry": "0", **figures} if not figures.get("ranged") else figures
    damage = Damage(dice=dice, type=type, armor_divisor=divisor)
    return Item(
        id=name, name=name, weapons=(Weapon(id=name, damage=damage, defaults=(Default(name=skill),), **figures),)
    )


def armor(dr, *locations, pd=0, flexible=False):
    where = locations or ("all",)
    bonuses = (ArmorBonus(to="dr", amount=dr, locations=where, flexible=flexible),)
    return Item(name="Armor", bonuses=(*bonuses, ArmorBonus(to="pd", amount=pd, locations=where)))


def trait(name, levels=None, **bonuses):
    granted = tuple(StatBonus(to="stat", stat=stat, amount=amount) for stat, amount in bonuses.items())
    return Trait(name=name, levels=levels, bonuses=granted)


def power(name, *modifiers, dice="", type="", levels=None, **figures):
    written = (each.partition("|") for each in modifiers)
    attack = Weapon(id=name, damage=Damage(dice=dice, type=type), **{"fixed_level": 14, **figures})
    rows = tuple(TraitModifier(name=n, notes=notes) for n, _, notes in written)
    return Trait(name=name, levels=levels, modifiers=rows, weapons=(attack,))


SWORD = weapon("sword", "Broadsword")
SPEAR = weapon("spear", "Spear", type="imp")
MACE = weapon("mace", "Axe/Mace", type="cr", parry="0U")
BOW = weapon("bow", "Bow", "1d+1", "imp", ranged=True, accuracy="2", range="150/200", shots="1(2)", strength="10†")
RIFLE = weapon(
    "rifle",
    "Guns",
    "2d",
    "pi",
    ranged=True,
    accuracy="3",
    range="500/3,000",
    rate_of_fire="3",
    shots="8(3)",
    recoil="2",
)
SHIELD = weapon("shield", "Shield", "1d-2", "cr", parry="No", block="0").but(
    bonuses=(ShieldBonus(to="shield", amount=2),)
)
FISTS = Trait(
    name="Natural Attacks",
    weapons=tuple(
        Weapon(id=usage, usage=usage.title(), reach="C", damage=Damage(dice="2d"), defaults=(Default(base="dx"),))
        for usage in ("punch", "kick")
    ),
)
COMBAT_REFLEXES = trait("Combat Reflexes", dodge=1, parry=1, block=1, fright_check=2)


def fighter(name, *rows, skills=None, role="player", **bought):
    """`bought` gives levels, so `dx=2` is DX 12. `skills` gives final levels, as `{"Fast-Draw (Knife)": 14}`."""
    known = [(title.rstrip(")").partition(" ("), level) for title, level in (skills or {}).items()]
    return Character(id=name, name=name, role=role, group=name).with_build(
        bought=bought,
        skills=tuple(
            Skill(id="".join(n[::2]), name=n[0], specialty=n[2], points=1, fixed_level=level) for n, level in known
        ),
        traits=tuple(row for row in rows if isinstance(row, Trait)),
        carried=tuple(row for row in rows if isinstance(row, Item)),
    )


def ann(*rows, skill=14, skills=None, **bought):
    """Quicker than Bo, and equally good with every weapon."""
    names = ("Broadsword", "Spear", "Axe/Mace", "Bow", "Guns", "Shield")
    return fighter(
        "Ann", *(rows or (SWORD,)), skills={**dict.fromkeys(names, skill), **(skills or {})}, **{"dx": 2, **bought}
    )


def bo(*rows, **figures):
    return fighter("Bo", *rows, **figures)


class Game:
    def __init__(self, *characters, rules=(), edition="4e", preset=None, settings=None):
        rulebook = preset_rulebook(preset) if preset else rulebook_with(*rules, edition_id=edition)
        changed = settings or {}
        house = tuple(
            rule.but(settings=tuple(each.but(value=changed.get(each.id, each.value)) for each in rule.settings))
            for rule in rulebook.rules
        )
        self.campaign = Campaign(name="Test", characters=characters, rulebook=rulebook.but(rules=house))

    def do(self, operation, *arguments, **keywords):
        self.campaign = operation(self.campaign, *arguments, **keywords)
        assert not [problem for each in self.campaign.characters for problem in self.sheet(each.id).problems]
        return self

    def start(self, *initiative):
        for character in self.campaign.characters:
            self.do(fight.join, character.id)
        self.do(fight.start)
        return (self.grid(*initiative) if initiative else self).past_declarations()

    def past_declarations(self):
        return self.do(engine.answer, Answer()) if self.prompt and self.prompt.kind == "declarations" else self

    def next_turn(self, times=1):
        for _ in range(times):
            self.do(turns.next_turn).past_declarations()
        return self

    def card(self, who="Ann", **fields):
        other = next((each.id for each in self.campaign.characters if each.id != who), "")
        weapons = self.sheet(who).attacks
        return Declaration(**{"target": other, "weapon": weapons[0].weapon.id if weapons else "", **fields})

    def strike(self, who="Ann", **fields):
        return Strike(self.campaign, who, self.card(who, **fields))

    def act(self, who="Ann", **fields):
        return self.do(turns.take, who, self.card(who, **fields))

    def again(self, who="Ann", **fields):
        """The turn's next attack, as the card offers it."""
        return self.do(turns.take, who, declarations.default_declaration(self.campaign, who).but(**fields))

    def hurt(self, amount, type="cr", location="", who="Bo", **more):
        task = TakeDamage(task="damage", character=who, amount=str(amount), damage_type=type, location=location, **more)
        return self.do(engine.queue, task)

    def call_for(self, who, kind, name=""):
        return self.do(engine.queue, MakeRolls(task="rolls", attempts=(Attempt(character=who, kind=kind, name=name),)))

    def roll(self, *entries, choice="", options=()):
        for entry in entries:
            self.do(
                engine.answer, answers.parse_answer(self.prompt, str(entry), Answer(choice=choice, options=options))
            )
        return self

    def choose(self, choice="", options=()):
        return self.do(engine.answer, Answer(choice=choice, options=options))

    def grid(self, *entries):
        rows = tuple(
            answers.parse_answer(row, str(entry)) for row, entry in zip(self.prompt.rows, entries, strict=True)
        )
        return self.do(engine.answer, Answer(rows=rows))

    def shrug_off(self):
        """Succeed at everything that is still asked, and return what it was, with each target."""
        asked = []
        while self.prompt:
            asked.append((self.prompt.title, self.target()))
            self.roll("success")
        return asked

    @property
    def prompt(self):
        state = engine.progress(self.campaign)
        return state and state.prompt

    def target(self, choice="", *options):
        return self.prompt.target(choice, options).value

    def refusal(self, choice):
        return next(each.refusal for each in self.prompt.choices if each.key == choice)

    def sheet(self, who="Bo"):
        return sheet_in(self.campaign, who)

    def left(self, pool="hp", who="Bo"):
        return self.sheet(who).current(pool)

    def conditions(self, who="Bo"):
        return {each.kind: self.sheet(who).condition_level(each.kind) for each in self.sheet(who).state.conditions}

    @property
    def order(self):
        return [each.character for each in turn_order.in_order(self.campaign)]

    def initiative(self, who):
        return turn_order.initiative_of(sheet_in(self.campaign, who), combatant_in(self.campaign, who)).value

    @property
    def turn(self):
        return self.campaign.fight.turn

    @property
    def log(self):
        return "\n".join(entry.text for entry in self.campaign.log)
