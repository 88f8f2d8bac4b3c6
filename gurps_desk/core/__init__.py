"""Dice, formulas, exact and explained numbers, units, and the frozen base model."""
