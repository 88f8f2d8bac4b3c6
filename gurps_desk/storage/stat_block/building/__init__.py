"""Building an NPC that shows a block's figures, and checking its sheet against the text."""
