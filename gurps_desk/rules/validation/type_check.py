"""Checking a formula's names, and that each part gives the kind of value that is needed of it."""

import ast
import re
from dataclasses import replace
from itertools import pairwise
from textwrap import shorten

from gurps_desk.core.formula import FormulaError
from gurps_desk.core.formula_spelling import doubtful_comma
from gurps_desk.core.formula_syntax import DEEPEST_FORMULA, quoted_word, read
from gurps_desk.core.text import counted, normalize
from gurps_desk.rules.catalogue.functions import SIGNATURES
from gurps_desk.rules.derived.character_facts import FAMILIES
from gurps_desk.rules.derived.sheet import Sheet
from gurps_desk.rules.evaluation.dependencies import bare_name
from gurps_desk.rules.known_words import EFFECT_CLASSES, LIST_VARIABLES, SKILL_NAMES
from gurps_desk.rules.validation.constant_conditions import why_constant
from gurps_desk.rules.validation.formula_sites import ANYTHING, NUMBER, TEST, FormulaSite, Path
from gurps_desk.rules.validation.mistake import Mistake, cycle_text, unknown_name_mistake
from gurps_desk.rules.validation.timing import timing_mistake
from gurps_desk.rules.vocabulary import Kind, Reach, Vocabulary, kind_of, shipped_ids

_DICE_HINTS = {"initiative": " Put them in “Dice rolled for initiative”, and use initiative.die for their total."}


class Checker:
    """Collects `mistakes` as places are checked. A figure is checked in the reach of each place that uses it."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.mistakes: list[Mistake] = []
        self._figures: dict[tuple[str, Reach], Kind | None] = {}
        self._open: list[str] = []
        self._path: Path = ()
        self._reach = Reach()

    def check(self, place: FormulaSite, gives_for: str = "") -> None:
        """`gives_for` names the slot that the formula fills, which may take only certain words."""
        self._path, self._reach = place.path, place.reach
        for text in place.formulas:
            if pair := doubtful_comma(text):
                either = " or ".join(pair.replace(",", mark) for mark in (".", ", "))
                self._note(f"“{pair}” could be one number or two. Write {either}.")
            try:
                self._expect(read(text).tree, place.wants or ANYTHING, gives_for)
            except FormulaError as error:
                self._note(str(error))

    def _note(self, message: str) -> None:
        self.mistakes.append(Mistake(self._path, message))

    def _expect(self, node: ast.expr, wants: tuple[Kind, ...], gives_for: str = "") -> None:
        if isinstance(node, ast.IfExp):
            self._expect(node.test, TEST)
            self._expect(node.body, wants, gives_for)
            self._expect(node.orelse, wants, gives_for)
            return
        kind = self._kind(node)
        self._check_word(gives_for, node)
        # Yes counts as 1, and anything but 0 or an empty word as yes.
        if wants == TEST:
            self._check_test(node)
            fits = kind != "dice" and (kind == "yes or no" or not isinstance(node, ast.Constant))
        else:
            fits = kind in wants or (kind == "yes or no" and "a number" in wants)
        if kind and not fits:
            self._mismatch(node, kind, wants)

    def _check_test(self, node: ast.expr) -> None:
        """Note a test that is always or never true. Not called for a fallback such as `weapon.skill or 'none'`."""
        if reason := why_constant(node):
            self._note(reason)

    def _mismatch(self, node: ast.expr, kind: Kind, wants: tuple[Kind, ...]) -> None:
        hints = [_DICE_HINTS.get(each, "") for each in self._reach.situations if kind == "dice"]
        what = f"“{ast.unparse(node)[:40]}” is {kind}" if isinstance(node, ast.Name) else f"This has {kind}"
        if wants == ("dice",):
            self._note(f"{what} where dice are needed. Write them as 2d+1 or dice(2, 1).")
        else:
            self._note(f"{what} where {' or '.join(wants)} is needed.{''.join(hints)}")

    def _kind(self, node: ast.expr) -> Kind | None:
        match node:
            case ast.Constant(value=value):
                return None if isinstance(value, tuple) else kind_of(value)  # type: ignore[arg-type]
            case ast.Name(id=name):
                return self._name(name)
            case ast.Call(func=ast.Name(id=name)):
                return self._call(name, node.args)
            case ast.Compare():
                self._compare(node)
                self._check_test(node)
                return "yes or no"
            case ast.UnaryOp(op=ast.Not()):
                self._expect(node.operand, TEST)
                return "yes or no"
            case ast.BoolOp():
                kinds = {self._kind(each) for each in node.values}
                is_fallback = len(kinds - {None}) <= 1 and "yes or no" not in kinds
                if not is_fallback or any(isinstance(each, ast.Constant) for each in node.values[:-1]):
                    self._check_test(node)
                return kinds.pop() if len(kinds) == 1 else None
            case ast.IfExp():
                self._expect(node.test, TEST)
                kinds = {self._kind(node.body), self._kind(node.orelse)}
                return kinds.pop() if len(kinds) == 1 else None
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() as sign, right):
                return self._arithmetic_kind(left, sign, right)
        for operand in ast.iter_child_nodes(node):
            if isinstance(operand, ast.expr):
                self._expect(operand, NUMBER)
        return "a number"

    def _arithmetic_kind(self, left: ast.expr, sign: ast.operator, right: ast.expr) -> Kind | None:
        """The kind of a `+`, `-` or `*`.

        Dice allow adding or subtracting dice or a number, and multiplying by a number.
        """
        first, second = self._kind(left), self._kind(right)
        takes_dice = isinstance(sign, ast.Add) or (isinstance(sign, ast.Sub) and first in ("dice", None))
        for node, kind, may_be_dice in ((left, first, True), (right, second, takes_dice)):
            if kind == "a word" or (kind == "dice" and not may_be_dice):
                self._mismatch(node, kind, NUMBER)
        if first == "dice" or (second == "dice" and takes_dice):
            return "dice"
        return "a number" if first and second else None

    def _name(self, name: str) -> Kind | None:
        vocabulary = self._vocabulary
        own = name if name in vocabulary.rules.slots else bare_name(name)
        known, (family, _, member) = vocabulary.within(self._reach), own.partition(".")
        if own in vocabulary.rule.figures:
            return self._figure(own)
        if own in known:
            if mistake := timing_mistake(self._path, name, self._reach, vocabulary):
                self.mistakes.append(mistake)
            return known[own].kind
        kind = EFFECT_CLASSES.get(family) if family in FAMILIES else None
        if family == "exists" or (kind and member in shipped_ids(kind)):
            return "a number"
        if own in vocabulary.everything:
            self.mistakes.append(Mistake(self._path, f"“{own}” is not known at this point of play.", own))
        else:
            mistake = unknown_name_mistake(self._path, own, {each.name: each.label for each in known.values()})
            self.mistakes.append(replace(mistake, right=vocabulary.test_for(own, self._reach) or mistake.right))
        return None

    def _figure(self, name: str) -> Kind | None:
        key, figures = (name, self._reach), self._vocabulary.rule.figures
        if name in self._open:
            circle = [figures[each].label for each in (*self._open[self._open.index(name) :], name)]
            self._note(cycle_text(circle))
        elif len(self._open) >= DEEPEST_FORMULA // 2:
            self._note(f"At most {DEEPEST_FORMULA // 2} figures may rest one on another.")
        elif key not in self._figures:
            outer, self._path = self._path, ("figures", list(figures).index(name), "formula")
            self._open.append(name)
            self._figures[key] = self._kind(read(figures[name].formula).tree)
            self._open.pop()
            self._path = outer
        return self._figures.get(key)

    def _call(self, name: str, arguments: list[ast.expr]) -> Kind | None:
        own = bare_name(name) if bare_name(name) in Sheet.functions else name
        if own != name and (mistake := timing_mistake(self._path, name, self._reach, self._vocabulary)):
            self.mistakes.append(mistake)
        if (signature := SIGNATURES.get(own)) is None:
            self.mistakes.append(unknown_name_mistake(self._path, name, {each: each for each in SIGNATURES}))
            return None
        if not signature.least <= len(arguments) <= len(signature.takes):
            self._note(f"“{own}” is given {counted(len(arguments), 'value')}. Write it as {signature.usage}.")
        for argument, sample in zip(arguments, signature.takes, strict=False):
            self._expect(argument, ANYTHING if sample is None else (kind_of(sample),))
        given = [each.value if isinstance(each, ast.Constant) else None for each in arguments]
        counters = self._vocabulary.members("counter") if own == "count_for" else None
        if own == "least_dr" and arguments:
            self._check_word("damage.type", arguments[0])
        if signature.gives is None and given:
            self._check_table(own, *given)
        elif counters is not None and given and isinstance(given[0], str) and given[0] not in counters:
            self.mistakes.append(unknown_name_mistake(self._path, given[0], counters))
        return None if signature.gives is None else kind_of(signature.gives)

    def _check_table(self, reading: str, table_id: object, *rest: object) -> None:
        tables = self._vocabulary.rules.tables
        if not isinstance(table_id, str):
            return
        if (table := tables.get(table_id)) is None:
            self.mistakes.append(
                unknown_name_mistake(self._path, table_id, {each.id: each.name for each in tables.values()})
            )
            return
        if len(rest) > 1 and isinstance(rest[1], str) and rest[1] not in table.columns:
            self.mistakes.append(unknown_name_mistake(self._path, rest[1], {each: each for each in table.columns}))
        keys = [row[0] for row in table.keyed_rows]
        asked = rest[0] if rest and reading == "lookup" else None
        if isinstance(asked, str) and normalize(asked) not in {normalize(str(key)) for key in keys}:
            self.mistakes.append(unknown_name_mistake(self._path, asked, {str(key): str(key) for key in keys}))
        numbers = [key for key in keys if not isinstance(key, str)]
        if reading != "lookup" and (numbers != keys or any(one >= other for one, other in pairwise(numbers))):
            self._note(f"For “{reading}”, the rows of {table.name} must start with numbers that rise.")

    def _compare(self, node: ast.Compare) -> None:
        for (left, right), sign in zip(pairwise((node.left, *node.comparators)), node.ops, strict=True):
            if isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
                self._expect(left, NUMBER)
                self._expect(right, NUMBER)
                continue
            listed = right.value if isinstance(right, ast.Constant) and isinstance(right.value, tuple) else None
            in_text = listed is None and isinstance(sign, ast.In | ast.NotIn)
            for other in [right] if listed is None else map(ast.Constant, listed):
                found = (self._kind(left), self._kind(other))
                kinds = {"a number" if each == "yes or no" else each for each in found}
                if len(kinds - {None}) > 1:
                    self._note(f"It compares {' with '.join(sorted(map(str, kinds)))}, which are never the same.")
                elif in_text and "a number" in kinds:
                    self._note("After “in” comes a list, such as (3, 4), or a word.")
                elif in_text and isinstance(other, ast.Name):
                    self._check_word(other.id, left, whole=False)
                elif in_text and isinstance(left, ast.Name):
                    for word in re.split(r"\s*,\s*|\s+", quoted_word(other) or ""):
                        self._check_word(left.id, ast.Constant(word))
                elif not in_text:
                    for name, word in ((left, other), (other, left)):
                        self._check_equal(name.id if isinstance(name, ast.Name) else "", word)

    def _check_equal(self, name: str, node: ast.expr) -> None:
        if bare_name(name) in LIST_VARIABLES and (word := quoted_word(node)):
            self._note(f"“{name}” may hold several words. Write '{word}' in {name}.")
        elif name in SKILL_NAMES and (word := quoted_word(node)) and word.endswith(")"):
            message = f"“{name}” never includes the specialty."
            self.mistakes.append(Mistake(self._path, message, word, word.partition("(")[0].strip()))
        else:
            self._check_word(name, node)

    def _check_word(self, name: str, node: ast.expr, whole: bool = True) -> None:
        if name and (word := quoted_word(node)) and not self._vocabulary.may_be(name, word, whole=whole):
            words = self._vocabulary.words(name)
            right = unknown_name_mistake(self._path, word, words).right
            if name.endswith(("location", "location.name")) and self._vocabulary.bodies is None and not right:
                # With no campaign to check against, the word may be a location on some creature's body.
                return
            listed = "" if right else f" It is one of: {shorten(', '.join(filter(None, words)), 200, placeholder='…')}."
            self.mistakes.append(Mistake(self._path, f"“{name}” is never “{word}”.{listed}", word, right))
