"""A cone, an area or an explosion, from the attack roll on: scatter, who is caught, their dodges, and fragments."""

from gurps_desk.core.dice import Dice, parse_dice
from gurps_desk.core.formula import Value
from gurps_desk.core.hexes import FACING_NAMES, FACINGS
from gurps_desk.core.numbers import number_text, round_half_up
from gurps_desk.core.text import counted, normalize
from gurps_desk.model.payload import Payload
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.prompt import Prompt, Steps, ask_all, ask_together
from gurps_desk.play.base.success import Result
from gurps_desk.play.procedures.attacks import payloads
from gurps_desk.play.procedures.attacks.active_defense import defend
from gurps_desk.play.procedures.injury import roll_locations
from gurps_desk.play.procedures.moving import dive
from gurps_desk.play.procedures.success_rolls import log_roll
from gurps_desk.play.state.attacks.defense_choices import Defender
from gurps_desk.play.state.attacks.map_areas import MapArea, area_of, blast_reach
from gurps_desk.play.state.attacks.payload_exposure import Exposure
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.battle_map.forced_moves import blast_facts
from gurps_desk.play.state.battle_map.line_of_attack import line_between, sees
from gurps_desk.play.state.battle_map.map_figures import Figure, figure_of, figures
from gurps_desk.play.state.conditions import is_dead
from gurps_desk.play.state.hit_location import location_hit
from gurps_desk.play.state.participants import fighters
from gurps_desk.play.state.roll_prompts import fixed_prompt, total_of
from gurps_desk.rules.attack_text import words
from gurps_desk.rules.derived.attacks import Attack
from gurps_desk.rules.evaluation.scope import Situation

_DIRECTIONS = {1: "beyond", 2: "far right", 3: "near right", 4: "short", 5: "near left", 6: "far left"}
_MOST_FRAGMENTS = 10


def resolve_area_attack(
    draft: Draft, strike: Strike, attack: Attack, facts: dict[str, Value], result: Result
) -> Steps[None]:
    """Play a cone, an area or an explosion after its attack roll. It goes off whether or not that hit."""
    area = _Area(draft, strike, attack, strike.situation.given(facts))
    struck, off = yield from area.hit_or_scatter(result)
    caught = yield from area.who_is_caught(struck, off)
    caught = yield from area.dodges(caught, struck)
    place = (yield from area.place_struck()) if struck else ""
    exposed = [
        area.exposure(who, yards, place if who == struck else "")
        for who, yards in caught.items()
        if yards <= area.reach
    ]
    main = payloads.main_payload(attack, area.dice, strike.damage_type)
    yield from payloads.deliver_all(draft, attack, main, exposed)
    if area.fragments:
        yield from area.throw_fragments(area.fragments, caught, struck)


class _Area:
    def __init__(self, draft: Draft, strike: Strike, attack: Attack, situation: Situation) -> None:
        self.draft, self.strike, self.attack, self.situation = draft, strike, attack, situation
        self.delivery, self.dice = attack.special.delivery, strike.damage(situation)
        written = words.fragments(normalize(attack.weapon.damage.fragments))
        self.fragments = Payload(part="main", **written) if written and self.delivery == "explosion" else None
        thrown = parse_dice(self.fragments.dice) if self.fragments else None
        self.fragments_reach = blast_reach(strike, "fragments.reach", thrown, situation) if thrown else 0
        self.on_map = area_of(strike)
        self.target = strike.foe.character.id if strike.foe else ""
        self._landing = ""

    @property
    def reach(self) -> float:
        """How far the area reaches, in yards. Infinite if the sheet gives no size, so that the GM decides."""
        if self.delivery == "explosion":
            return blast_reach(self.strike, "explosion.reach", self.dice, self.situation)
        return float((self.attack.ranges[1] if self.delivery == "cone" else self.attack.special.size) or "inf")

    def hit_or_scatter(self, result: Result) -> Steps[tuple[str, int]]:
        """Whom it strikes directly, if anyone, and how many yards a miss scatters."""
        draft, strike, situation = self.draft, self.strike, self.situation
        if result.success:
            at_ground = strike.attacker.flag("attack.at_ground", situation)
            if not self.target or self.delivery != "explosion" or at_ground:
                return "", 0
            defender = Defender(draft.sheet(self.target), situation, strike.attacker)
            outcome = {} if result.critical else (yield from defend(draft, defender))
            if not outcome.get("success"):
                return self.target, 0
            situation = situation.given(outcome)
        yards = strike.attacker.work("scatter.yards", situation)
        if yards.whole > 0:
            facing = strike.movement.facing
            ways = {n + 1: FACING_NAMES[(facing + n) % 6] for n in FACINGS} if self.on_map else _DIRECTIONS
            die = total_of((yield Prompt("dice", "scatter", "Scatter", strike.character, dice=Dice(1), meanings=ways)))
            way = ways.get(die or 0)
            if self.on_map and die:
                self.on_map = self.on_map.scattered(facing + die - 1, yards.whole)
            self._landing = f"lands {yards.whole} yd off" + (f" ({way})" if way else "")
            text = f": {self.attack.name} {self._landing}"
            draft.say(strike.character, text, yards, veiled=text)
        return "", max(0, yards.whole)

    def place_struck(self) -> Steps[str]:
        """Where an explosive that hits the target directly lands."""
        strike, victim = self.strike, self.draft.sheet(self.target)
        if strike.hit_location:
            return location_hit(victim, self.situation, strike.hit_location).name
        places = yield from roll_locations(self.draft, strike.character, victim, self.situation, 1)
        return places[0].name if places else ""

    def who_is_caught(self, struck: str, off: int) -> Steps[dict[str, int]]:
        """Ask who is caught. Returns each victim's yards from the centre or, in a cone, from the attacker."""
        draft, cone = self.draft, self.delivery == "cone"
        usual = {self.target: round_half_up(self.strike.distance) if cone else off}
        if cone and off:
            usual = {}
        present = dict.fromkeys(filter(None, (self.target, *fighters(draft.campaign), self.strike.character)))
        asked = [
            who
            for who in present
            if who != struck and not (cone and who == self.strike.character) and not is_dead(draft.sheet(who))
        ]
        if self.on_map:
            wide = self.on_map.reaching(self.fragments_reach)
            mapped = {each.character: wide.yards_to(each) for each in figures(draft.campaign)}
            if not self.strike.ranged:
                mapped[self.strike.character] = None
            usual |= {who: yards for who, yards in mapped.items() if yards is not None}
            asked = [who for who in asked if mapped.get(who, 0) is not None]
        title = f"{self.attack.name} {self._landing}".rstrip() + ": who is caught?"
        rows = tuple(Prompt("yards", f"caught:{who}", title, who, self._hint(), usual=usual.get(who)) for who in asked)
        drawn = self.on_map.hexes() if self.on_map and rows else ()
        answers = (yield Prompt("grid", f"caught:{','.join(asked)}", title, rows=rows, area=drawn)).rows if rows else ()
        given = {who: each.total for who, each in zip(asked, answers, strict=True) if each.total is not None}
        farthest = max(self.reach, self.fragments_reach)
        for who, yards in given.items():
            where = f"{yards} yd from {draft.name(self.strike.character) if cone else 'the centre'}"
            text = f"is {where}" + ("" if yards <= farthest else ", out of its reach")
            draft.say(who, text, veiled=text)
        return ({struck: 0} if struck else {}) | {who: yards for who, yards in given.items() if yards <= farthest}

    def _hint(self) -> str:
        size, most = self.attack.special.size, self.attack.ranges[1]
        if self.delivery == "cone":
            width = f"{number_text(size)} yd wide at {f'{most} yd' if most else 'its end'}"
            return f"Yards from the attacker. The cone is {width if size else 'a yard wide for each yard of range'}."
        if self.delivery == "area":
            return "Yards from the centre." + (f" The radius is {number_text(size)} yd." if size else "")
        fragments = f", and fragments {self.fragments_reach} yd" if self.fragments else ""
        return f"Yards from the centre. The blast reaches {self.reach:g} yd{fragments}."

    def _situation_at(self, yards: int) -> Situation:
        facts: dict[str, Value] = {"attack.caught": True, "attack.ranged": True}
        if self.delivery == "cone":
            return self.situation.given(
                facts | {"distance": yards, "attack.long_range": 0 < self.attack.ranges[0] <= yards}
            )
        if self.delivery == "explosion":
            facts |= {"hit.distance": yards, "attack.long_range": False}
        if self.on_map:
            facts |= blast_facts(self.on_map.centre)
        return self.situation.given(facts | {"attack.from_centre": yards})

    def exposure(self, who: str, yards: int, location: str = "") -> Exposure:
        situation = self._situation_at(yards).given(self._side_facts(who))
        situation = situation.given({"attack.critical": self._hits_critically(who)})
        return Exposure(who, situation.against(self.strike.attacker), location)

    def _side_facts(self, who: str) -> dict[str, Value]:
        """The facts for the side from which `who` is caught.

        Without a map, only the target can be caught from the side or behind. On a map, whoever sees a blast land
        may dive, wherever it was thrown from.
        """
        attacker, victim = self.strike.movement.figure, figure_of(self.strike.campaign, who)
        if victim and self.on_map and not self.on_map.toward and _sees_it_land(victim, self.on_map):
            return {"attack.facing": "front", "attack.angle": 0, "attack.flank": ""}
        if attacker and victim and who not in (self.target, attacker.character):
            line = line_between(self.strike.campaign, attacker, victim, ranged=True)
            return {**line.facts, "attack.facing": line.side}
        return {} if who == self.target else {"attack.facing": "front"}

    def _hits_critically(self, who: str) -> bool:
        """Whether `who` suffers a critical hit. Only the target can; the others are merely caught."""
        critical = who == self.target and bool(self.situation.facts.get("attack.critical"))
        return critical and not self.strike.attacker.flag("attack.at_ground", self.situation)

    def dodges(self, caught: dict[str, int], struck: str) -> Steps[dict[str, int]]:
        """Play the victims' dodges. Returns each one's new distance, leaving out those who get clear."""
        able = (who for who in caught if who != struck and not self.draft.sheet(who).out)
        dodging = [who for who in able if not self._hits_critically(who)]
        title = f"{'Dodging' if self.delivery == 'cone' else 'Diving away from'} {self.attack.name}"
        ends = yield from ask_together("dodges", title, [self._dodge(who, caught[who]) for who in dodging])
        moved = caught | dict(zip(dodging, ends, strict=True))
        return {who: yards for who, yards in moved.items() if yards is not None}

    def _dodge(self, who: str, yards: int) -> Steps[int | None]:
        """Play one dodge, which gains a yard on a blast or clears a cone or area. Returns the new distance, or None."""
        defender = Defender(self.draft.sheet(who), self.exposure(who, yards).situation, self.strike.attacker)
        if not (yield from defend(self.draft, defender)).get("success"):
            return yards
        if self.on_map and (figure := figure_of(self.draft.campaign, who)):
            return (yield from dive(self.draft, self.on_map.reaching(self.fragments_reach), figure))
        if self.delivery == "explosion":
            self.draft.say(who, text := f"dives to {yards + 1} yd from the centre", veiled=text)
            return yards + 1
        self.draft.say(who, "gets out of the way")
        return None

    def throw_fragments(self, fragments: Payload, caught: dict[str, int], struck: str) -> Steps[None]:
        """Roll and deliver fragment hits. A victim struck directly takes one fragment without a roll (B414)."""
        draft, thrower = self.draft, self.strike.character
        near = {
            who: Situation({"attack.ranged": True, "distance": yards}, self.strike.attacker)
            for who, yards in caught.items()
            if yards <= self.fragments_reach and not is_dead(draft.sheet(who))
        }
        prompts = {
            who: fixed_prompt(
                f"fragments:{who}",
                f"Fragments at {draft.name(who)}",
                thrower,
                draft.sheet(who).work("fragments.skill", situation).floored(),
            )
            for who, situation in near.items()
            if who != struck
        }
        answers = yield from ask_all("fragments", "Fragments", list(prompts.values()))
        hits = {struck: 1} if struck in near else {}
        for (who, prompt), answer in zip(prompts.items(), answers, strict=True):
            if (result := log_roll(draft, thrower, prompt.title, answer)) and result.success:
                scored = draft.sheet(who).work("fragments.hits", near[who].given({"attack.margin": result.margin}))
                hits[who] = min(_MOST_FRAGMENTS, scored.whole)
        exposed = []
        for who, count in hits.items():
            draft.say(who, text := f"is hit by {counted(count, 'fragment')}", veiled=text)
            places = yield from roll_locations(draft, thrower, draft.sheet(who), near[who], count)
            exposed += [Exposure(who, near[who], place.name) for place in places]
        yield from payloads.deliver(draft, "Fragments", fragments, exposed)


def _sees_it_land(victim: Figure, area: MapArea) -> bool:
    return area.centre not in victim.hexes and sees(victim, area.centre)
