"""The GM's tools around a fight: damage, rolls, conditions, spells, time and triage."""
