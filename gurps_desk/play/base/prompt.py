"""The prompts that a procedure yields: a roll, a choice or a grid of rolls."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import field, replace
from typing import Literal, NamedTuple, TypeVar, cast

from gurps_desk.core.dice import THREE_DICE, Dice
from gurps_desk.core.hexes import Hex
from gurps_desk.core.memo import cached_property
from gurps_desk.core.record import record
from gurps_desk.core.working import Worked
from gurps_desk.model.task import Answer

T = TypeVar("T")


class Choice(NamedTuple):
    key: str
    label: str
    refusal: str = ""
    """Why the rules forbid this choice. The GM may still pick it."""
    shortcut: str = ""
    note: str = ""
    """Why this choice is not the default, although it is allowed."""


@record
class Prompt:
    """`success` wants 3d against a target, `dice` a total, `choice` only a pick, and `grid` an answer for each row.

    `declarations` only asks for a go-ahead, after the combatants' declarations have been looked over.
    `yards` is a row of a grid, and wants a distance or none.
    """

    kind: Literal["success", "dice", "choice", "grid", "declarations", "yards"]
    key: str
    title: str
    character: str = ""
    hint: str = ""
    dice: Dice = THREE_DICE
    choices: tuple[Choice, ...] = ()
    likely: str = ""
    find_options: Callable[[], tuple[Choice, ...]] = tuple
    targets: Callable[[str, tuple[str, ...]], Worked | None] = lambda choice, options: None
    rows: tuple["Prompt", ...] = ()
    meanings: Mapping[int, str] = field(default_factory=dict)
    """What each total stands for, as on a location roll."""
    usual: int | None = None
    """The yards that count if none are typed."""
    hexes: tuple[Hex, ...] = ()
    """On a map, where the character may go if the answer moves it, as a retreat does. The first is the usual one."""
    moving_options: tuple[str, ...] = ()
    """The keys of the options that move the character."""
    area: tuple[Hex, ...] = ()
    """On a map, the hexes that are caught, with the centre first."""
    margin_needed: Callable[[int], int] = lambda target: 0
    """Given the target, the margin of success needed to win, when the other side has already rolled."""
    refresh: "Callable[[], Prompt | None] | None" = None
    """Rebuilds the prompt from the draft after an edit. If None, an edit leaves the prompt unchanged."""

    def number_to_roll(self, target: Worked) -> int:
        """The highest roll that succeeds by the margin needed, for showing the odds."""
        return target.whole - self.margin_needed(target.whole)

    def refreshed(self) -> "Prompt | None":
        """The prompt rebuilt after an edit, or None if it no longer needs asking."""
        if self.rows:
            return replace(self, rows=tuple(row.refreshed() or row for row in self.rows))
        return self.refresh() if self.refresh else self

    def refreshed_by(self, refresh: "Callable[[], Prompt | None]") -> "Prompt":
        """A copy with `refresh` set. Avoids `replace`, which is several times slower, as nearly every roll needs it."""
        copy = object.__new__(Prompt)
        vars(copy).update(vars(self), refresh=refresh)
        return copy

    @cached_property
    def options(self) -> tuple[Choice, ...]:
        """The options that may be taken along with the choice. Found lazily, since an answer may take none."""
        return self.find_options()

    def target(self, choice: str = "", options: tuple[str, ...] = (), modifier: int = 0) -> Worked | None:
        """The number to roll against, or None if there is no roll, as when choosing no defense."""
        if (key := (choice or self.likely, options)) not in self._known_targets:
            self._known_targets[key] = self.targets(*key)
        worked = self._known_targets[key]
        return worked.plus(modifier, "GM's modifier") if worked and modifier else worked

    @cached_property
    def _known_targets(self) -> dict[tuple[str, tuple[str, ...]], Worked | None]:
        return {}

    @property
    def asks_distances(self) -> bool:
        """Whether any row asks for a distance. Only the GM knows those, so they are asked despite automatic rolling."""
        return any(row.kind == "yards" for row in self.rows)

    def needs_dice(self, choice: str = "") -> bool:
        return self.kind == "dice" or (self.kind == "success" and self.target(choice) is not None)


Steps = Generator[Prompt, Answer, T]
"""A procedure, or part of one."""


def ask_all(key: str, title: str, prompts: list[Prompt]) -> Steps[list[Answer]]:
    """Ask several prompts as one grid, or a single prompt by itself, and return the answers."""
    if len(prompts) <= 1:
        return [(yield prompts[0])] if prompts else []
    answer = yield Prompt("grid", f"{key}:{','.join(prompt.key for prompt in prompts)}", title, rows=tuple(prompts))
    return list(answer.rows)


def ask_together(key: str, title: str, procedures: list[Steps[T]]) -> Steps[list[T]]:
    """Run the procedures, asking their first prompts as one grid and any later prompts one procedure at a time."""
    results: dict[int, T] = {}
    waiting: dict[int, Prompt] = {}
    for n, steps in enumerate(procedures):
        try:
            waiting[n] = next(steps)
        except StopIteration as done:
            results[n] = done.value
    answers = yield from ask_all(key, title, list(waiting.values()))
    for n, answer in zip(waiting, answers, strict=True):
        results[n] = yield from _resumed(procedures[n], answer)
    return [results[n] for n in range(len(procedures))]


def _resumed(steps: Steps[T], answer: Answer) -> Steps[T]:
    while True:
        try:
            prompt = steps.send(answer)
        except StopIteration as done:
            return cast(T, done.value)
        answer = yield prompt
