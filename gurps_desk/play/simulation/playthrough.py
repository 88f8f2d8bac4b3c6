"""Playing one fight to its end. A scenario, a seed and a number always give the same fight."""

from collections import Counter, defaultdict, deque
from collections.abc import Generator, Iterator

from gurps_desk.core.pausable import run_to_end
from gurps_desk.model.campaign import Campaign
from gurps_desk.model.fight import Fight, pair_key
from gurps_desk.model.state import Condition
from gurps_desk.model.task import Milestone, TakeTurn, Task
from gurps_desk.model.tree import find
from gurps_desk.play import engine
from gurps_desk.play.base.draft import Draft
from gurps_desk.play.base.lookups import combatant_in, sheet_in, with_combatant, with_fight
from gurps_desk.play.commands import cast_spell, turns
from gurps_desk.play.simulation.outcome import FightOutcome, fate_of
from gurps_desk.play.simulation.scenario import HELPLESS_TURNS_TO_LOSE, LONG_LOG, Scenario, shared_name
from gurps_desk.play.simulation.tactics.plan import Plan
from gurps_desk.play.simulation.tactics.planning import plan_turn
from gurps_desk.play.simulation.tactics.replies import Replies
from gurps_desk.play.state import conditions, participants, turn_order
from gurps_desk.play.state.attacks.strike import Strike
from gurps_desk.play.state.weapon_state import without_spell_held
from gurps_desk.rules.derived.sheet import formula_failures

_OUT_OF_THE_FIGHT = "out_of_fight"
_MOST_ACTIONS = 20
"""The most actions in one turn. Some take no time, such as a Fast-Draw."""
_NEXT_TURN = (Milestone(task="end_turn"), Milestone(task="next_turn"))


def play(scenario: Scenario, seed: int, number: int) -> FightOutcome:
    playthrough = Playthrough(scenario, seed, number, unattended=True)
    deque(playthrough.steps(), maxlen=0)
    return playthrough.outcome()


def replay(scenario: Scenario, seed: int, number: int) -> Generator[Campaign, None, FightOutcome]:
    """Yield the campaign at the start of the fight and after each turn. Its log holds only this fight."""
    playthrough = Playthrough(scenario, seed, number)
    for campaign in playthrough.steps():
        yield campaign.model_copy(update={"log": campaign.log[playthrough.log_start :]})
    return playthrough.outcome()


class Playthrough:
    def __init__(self, scenario: Scenario, seed: int, number: int, *, unattended: bool = False) -> None:
        self._unattended = unattended
        self._scenario, self._number, self._campaign = scenario, number, scenario.campaign
        self._replies = Replies(f"{seed}/{number}", [each.id for each in scenario.members])
        self._last_round = max(0, self._fight.round - 1) + scenario.round_limit
        self._turns = 0
        self._running: set[str] = set()
        self._fled: set[str] = set()
        self._helpless_turns: Counter[str] = Counter()
        self._taken: Counter[str] = Counter()
        self._dealt: Counter[str] = Counter()
        self._supplies: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._watched: tuple[Draft | None, int] = None, 0
        self.log_start = len(self._campaign.log)

    @property
    def _fight(self) -> Fight:
        assert self._campaign.fight
        return self._campaign.fight

    @property
    def _standing(self) -> set[str]:
        left = [each for each, sheet in turn_order.fighters_in_order(self._campaign) if not sheet.out]
        able = [each for each in left if self._helpless_turns[each.character] < HELPLESS_TURNS_TO_LOSE]
        return {each.side for each in able or left}

    @property
    def _is_undecided(self) -> bool:
        first_side = None
        for each in self._fight.combatants:
            if each.side != first_side and not sheet_in(self._campaign, each.character).out:
                if first_side is not None:
                    return True
                first_side = each.side
        return False

    def steps(self) -> Iterator[Campaign]:
        self._run()
        if self._scenario.campaign.agenda and self.log_start > LONG_LOG:
            # Only the open procedure needed the old log. Drop it now, since a long log slows every new line.
            self._campaign, self.log_start = self._campaign.but(log=self._campaign.log[self.log_start :]), 0
        if not self._fight.round:
            self._campaign = self._campaign.logged(participants.FIGHT_BEGINS, kind="turn")
            self._run(Milestone(task="start_round"))
        yield self._campaign
        while self._is_undecided and self._fight.round <= self._last_round:
            if who := self._fight.turn:
                self._take_turn(who)
            if self._is_undecided:
                self._run(*_NEXT_TURN)
            yield self._campaign

    def outcome(self) -> FightOutcome:
        scenario, standing = self._scenario, self._standing
        fates = (
            fate_of(
                sheet_in(scenario.campaign, who),
                sheet_in(self._campaign, who),
                fled=who in self._fled,
                taken=self._taken[who],
                dealt=self._dealt[who],
                supplies=self._supplies[who],
            )
            for who, *_ in scenario.members
        )
        places = {each.id: place for place, each in enumerate(scenario.members)}
        log = self._campaign.log[self.log_start :]
        dropped = (each.text for each in log if each.text.startswith(engine.ACTION_DROPPED))
        return FightOutcome(
            number=self._number,
            winner=scenario.sides.index(standing.pop()) if len(standing) == 1 else None,
            rounds=min(self._fight.round, self._last_round),
            turns=self._turns,
            fates=tuple(fates),
            rows_used=frozenset((places[who], row) for who, row in self._replies.used),
            assumed=frozenset(self._replies.assumed),
            problems=frozenset((*formula_failures(self._campaign.rulebook), *dropped)),
        )

    def _run(self, *tasks: Task) -> None:
        self._campaign = engine.run(
            self._campaign, tasks, self._replies, self._count_blows, unattended=self._unattended
        )

    def _count_blows(self, draft: Draft) -> None:
        if not draft.blows:
            return
        seen = self._watched[1] if self._watched[0] is draft else 0
        for blow in draft.blows[seen:]:
            victim, injury = blow.victim.character.id, max(0, blow.injury.whole) if blow.pool == "hp" else 0
            self._taken[victim] += injury
            if (attacker := blow.situation.foe) and attacker.character.id != victim:
                self._dealt[attacker.character.id] += injury
        self._watched = draft, len(draft.blows)

    def _take_turn(self, who: str) -> None:
        self._turns += 1
        for _ in range(_MOST_ACTIONS):
            if turns.has_acted(self._campaign, who):
                return
            plan = self._declared_plan(who) or run_to_end(plan_turn(self._campaign, who, self._scenario.campaign))
            if plan is None:
                return
            self._carry_out(who, plan)

    def _declared_plan(self, who: str) -> Plan | None:
        """The action that the GM had already declared for the combatant, if it is still allowed."""
        if not ((combatant := combatant_in(self._campaign, who)) and (card := combatant.declared)):
            return None
        self._campaign = with_combatant(self._campaign, who, declared=None)
        stands = card.target in turn_order.opponents(self._campaign, who)
        return Plan(card, "As declared") if stands and not Strike(self._campaign, who, card).refusal() else None

    def _carry_out(self, who: str, plan: Plan) -> None:
        if plan.flees and who in self._running:
            self._escape_fight(who)
        elif plan.casting:
            self._replies.used.add((who, plan.casting.spell))
            self._campaign = cast_spell.begin_casting(self._campaign, who, plan.casting)
            self._run()
        elif item := find(self._campaign.character(who).build.carried, plan.item) if plan.item else None:
            self._supplies[who][item.name] += 1
            self._campaign = cast_spell.use_item(self._campaign, who, item.id, who)
            self._run()
        else:
            self._play_card(plan.strike or turns.strike_for(self._campaign, who, plan.card))
        self._helpless_turns[who] = self._helpless_turns[who] + 1 if plan.helpless else 0
        (self._running.add if plan.flees else self._running.discard)(who)

    def _escape_fight(self, who: str) -> None:
        """Take a fleeing combatant out of the fight, after the turn in which foes could still strike it."""
        draft = Draft(self._campaign)
        draft.say(who, "gets away", veiled="gets away")
        conditions.add_condition(draft, who, Condition(kind=_OUT_OF_THE_FIGHT))
        self._campaign = with_combatant(draft.campaign, who, position=None)
        self._fled.add(who)

    def _play_card(self, strike: Strike) -> None:
        who, card = strike.character, strike.declaration
        if strike.attacks and (attack := strike.attack):
            self._replies.used.add((who, attack.owner.id))
            if attack.reminder:
                name = shared_name(strike.attacker.character)
                self._replies.assumed.add(f"{name}, {attack.name}: this is left out: {attack.reminder}")
            if attack.shots_left is not None:
                self._supplies[who][attack.name if attack.magazine.thrown else f"{attack.name} shots"] += strike.shots
        self._campaign = _with_lines_moved(strike)
        further = strike.ordinal > 1 and strike.attacks
        self._run(TakeTurn(task="attack" if further else "maneuver", character=who, declaration=card))
        if strike.attacks and strike.attack and not strike.attack.is_held_spell:
            self._use_up_spell(who, strike.attack.owner.id)

    def _use_up_spell(self, who: str, spell_id: str) -> None:
        """Spend a spell such as Frostbite, so that each attack pays for it again. At the table, the GM does."""
        if spell_id in self._campaign.character(who).state.charged:
            self._campaign = self._campaign.changing(who, lambda each: without_spell_held(each, spell_id))


def _with_lines_moved(strike: Strike) -> Campaign:
    """Apply a run toward or away from one foe to all foes, since without a map the sides are two facing lines."""
    campaign, yards = strike.campaign, strike.movement.closes
    if -1 <= yards <= 1 or not campaign.fight:
        return campaign
    foes = (foe for foe in turn_order.opponents(campaign, strike.character) if foe != strike.declaration.target)
    known = campaign.fight.distances
    moved = {key: max(1, known[key] - yards) for foe in foes if (key := pair_key(strike.character, foe)) in known}
    return with_fight(campaign, distances=known | moved)
