"""The live preview beside the rule editor."""
