"""The usual tool: a click fills in the turn or the prompt that the combat dock shows, and a drag moves a token."""

from collections.abc import Callable
from functools import partial

from gurps_desk.core.hexes import FACING_NAMES, Hex, distance
from gurps_desk.model.battle_map import TERRAIN_NAMES
from gurps_desk.model.declaration import Declaration
from gurps_desk.play.base.prompt import Prompt
from gurps_desk.play.commands import maps
from gurps_desk.play.state.attacks.map_areas import area_of, hexes_being_cast_on
from gurps_desk.play.views.map_plans import MapPlan, TurnPlans, door_near
from gurps_desk.play.views.map_tokens import Token
from gurps_desk.qt.apply_in_play import apply_in_play_or_report
from gurps_desk.qt.combat.panel import CombatPanel
from gurps_desk.qt.desk import Desk
from gurps_desk.qt.map_view.marks import Marks
from gurps_desk.qt.map_view.tool import Pointer, Tool
from gurps_desk.qt.map_view.view import MapView

_DOOR_YARDS = 0.3
_TURN_HINT = "Click a foe or a shaded hex, then Enter; or double-click. [ and ] turn. Drag a token to put it anywhere."


class PlayTool(Tool):
    def __init__(self, desk: Desk, view: MapView, combat: CombatPanel, say: Callable[[str], None]) -> None:
        self._desk, self._view, self._combat, self._say = desk, view, combat, say
        self.plans: TurnPlans | None = None
        self._prompt: Prompt | None = None
        self._held: tuple[Token, Hex] | None = None
        """The token that was pressed, and the hex in which it was pressed."""

    def refresh(self) -> None:
        """Update the plans, hint and marks from the turn or prompt that the combat dock now shows."""
        strike, self._prompt = self._combat.strike_shown, self._combat.prompt_shown
        if not (strike and strike.movement.figure):
            self.plans = None
        elif not (self.plans and self.plans.strike is strike):
            self.plans = TurnPlans(strike, strike.movement.figure)
        self.hint = "Drag a token to put it anywhere. Right-click a hex for more."
        if self.plans:
            aiming = self.plans.aims_at_hexes
            self.hint = "Click a hex to aim at it, or Shift-click to move." if aiming else _TURN_HINT
        elif self._prompt and self._prompt.hexes:
            self.hint = f"Click a shaded hex to {'retreat' if self._prompt.moving_options else 'go'} there."
        self.hover(None)

    def hover(self, pointer: Pointer | None) -> None:
        plan = self.plans.at(pointer.hex, moving=pointer.shift) if self.plans and pointer else None
        self._view.marks.show(self._marks(plan)._replace(casting=hexes_being_cast_on(self._desk.campaign)))
        self._view.tag_cursor(plan.figure if plan else "")
        self._say(plan.text if plan else self._describe(pointer.hex) if pointer else "")

    def press(self, pointer: Pointer) -> None:
        there = self._view.tokens_in(pointer.hex)
        selected = [each for each in there if each.character in self._combat.table.selected()]
        self._held = ((selected or there)[0], pointer.hex) if there else None
        self.dragging = bool(there)

    def drag(self, pointer: Pointer) -> None:
        if self._held and (token := self._dragged_to(pointer.hex)):
            self._view.marks.show(Marks(ghost=token))
            self._say(f"Put {token.name} here, {distance(self._held[1], pointer.hex)} yd away, whatever the rules say")

    def release(self, pointer: Pointer) -> None:
        token = self._dragged_to(pointer.hex) if self._held and self._held[1] != pointer.hex else None
        self._held, self.dragging = None, False
        if token:
            self.put(token, token.hexes[0])
            self.hover(None)
        else:
            self._click(pointer)

    def double_click(self, pointer: Pointer) -> bool:
        """Take the turn, whose card the first click has filled in."""
        if acts := bool(self.plans and self.plans.at(pointer.hex, moving=pointer.shift)):
            self._combat.press_enter()
        return acts

    def put(self, token: Token, place: Hex, facing: int | None = None) -> None:
        label = f"{'Move' if facing is None else 'Turn'} {token.name}"
        apply_in_play_or_report(self._desk, label, lambda c: maps.place(c, token.character, place, facing))

    def set_height(self, token: Token, yards: int) -> None:
        change = partial(maps.set_height, character_id=token.character, yards=yards)
        apply_in_play_or_report(self._desk, f"Set {token.name}’s height", change, ("height", token.character))

    def declare(self, card: Declaration | None, otherwise: str = "") -> None:
        if card:
            self._combat.card.edit(card)
        elif otherwise:
            self._say(otherwise)

    def _click(self, pointer: Pointer) -> None:
        on_a_door = self._view.map and pointer.point != pointer.hex.centre and not self._view.tokens_in(pointer.hex)
        if on_a_door and self._view.map and (door := door_near(self._view.map, pointer.point, _DOOR_YARDS)) is not None:
            self.toggle_door(door)
        elif self._prompt and pointer.hex in self._prompt.hexes:
            self._combat.prompt.choose_hex(pointer.hex)
        elif self.plans and (plan := self.plans.at(pointer.hex, moving=pointer.shift)):
            self.declare(plan.strike.declaration)
        elif there := self._view.tokens_in(pointer.hex):
            self._combat.table.select(there[0].character)

    def toggle_door(self, door: int) -> None:
        opening = not (self._view.map and self._view.map.doors[door].open)
        label = f"{'Open' if opening else 'Close'} a door"
        apply_in_play_or_report(self._desk, label, lambda campaign: maps.set_door(campaign, door, opening))

    def _dragged_to(self, place: Hex) -> Token | None:
        if not self._held:
            return None
        token, start = self._held
        moved = (Hex(each.q + place.q - start.q, each.r + place.r - start.r) for each in token.hexes)
        return token._replace(hexes=tuple(moved), has_turn=False)

    def _marks(self, plan: MapPlan | None) -> Marks:
        if prompt := self._prompt:
            chosen, token = self._combat.prompt.destination, self._view.token(prompt.character)
            ghost = token._replace(hexes=(chosen,), has_turn=False) if token and chosen else None
            centre = (prompt.area[0], prompt.area[0]) if prompt.area else None
            return Marks(offered=prompt.hexes, area=prompt.area, ghost=ghost, line=centre)
        if not (plans := self.plans):
            return Marks()
        strike, route = (plan.strike, plan.route) if plan else (plans.strike, plans.strike.movement.route)
        marks = Marks(plans.reachable, plans.further)
        if route and (token := self._view.token(strike.character)):
            ghost = token._replace(hexes=plans.hexes_after(route), facing=route.facing, has_turn=False)
            marks = marks._replace(path=(plans.mover.position.hex, *route.path), ghost=ghost)
        if plan and not plan.is_attack:
            return marks
        caught, aimed = area_of(strike), strike.maneuver and strike.maneuver.has_target
        return marks._replace(area=caught.hexes() if caught else (), line=strike.movement.line.ends if aimed else None)

    def _describe(self, place: Hex) -> str:
        parts = [
            ", ".join(filter(None, (each.name, each.tag.lower(), f"facing {FACING_NAMES[each.facing]}")))
            for each in self._view.tokens_in(place)
        ]
        if battle_map := self._view.map:
            if not parts or battle_map.terrain_at(place) != "open":
                parts.append(TERRAIN_NAMES[battle_map.terrain_at(place)])
            parts += ["covered from the players"] * battle_map.is_covered(place)
        if self.plans and (yards := distance(self.plans.mover.position.hex, place)):
            parts.append(f"{yards} yd from {self.plans.mover.sheet.character.name}")
        return " · ".join(parts)
