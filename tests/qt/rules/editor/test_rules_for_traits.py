"""Writing a trait's rule in the editor."""

from gurps_desk.document.authoring.rule_draft import copy_of_rule
from gurps_desk.document.rulebook import book_rules
from gurps_desk.model.rule import Rulebook
from gurps_desk.rules.derived.traits_in_play import traits_in_play
from tests.support.game import ann, bo, trait


def test_a_new_rule_reads_a_grade_from_each_row(write):
    hands = write(ann(), bo(trait("Nimble (Very)")))
    hands.pick("dodge").fill({"Applies to": "Those with a trait…"})
    assert hands.status.startswith("1 mistake")
    hands.fill({"Name of the trait": "Spry", "Its other spellings, with semicolons between": "Nimble; Quick as ..."})
    hands.fill({"Formula": "setting.grade"})
    hands.pick("setting").fill({"Name": "Grade", "Name in formulas": "grade", "A number, yes or no, or a word": "1"})
    hands.tick("Each row of the trait gives its own")
    hands.fill({"Read from": "A phrase in its name, modifiers or notes"})
    assert hands.status.startswith("1 mistake")
    hands.fill({"Phrases and their values, the first found counting": "Very = 3; Fairly = 2"})
    game = hands.save()
    assert game.sheet("Bo").dodge().value == 8 + 3
    assert game.sheet("Ann").dodge().value == 8


def test_a_copy_of_a_reminder_is_reworded(write):
    hands = write(ann(), bo(trait("Flight")), rule=copy_of_rule(book_rules(Rulebook())["remind-flight"], Rulebook()))
    hands.fill({"Left to the GM": "Air Move {2 * nonsense}."})
    assert hands.status.startswith("1 mistake")
    hands.parts_editor.go_to_first_mistake()
    hands.fill({"Left to the GM": "Air Move {2 * basic_speed}."})
    (flight,) = traits_in_play(hands.save().sheet("Bo")).values()
    assert [each.text for each in flight.reminders] == ["Air Move 10."]
