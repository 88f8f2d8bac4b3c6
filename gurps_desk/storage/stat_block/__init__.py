"""Stat blocks.

`reading` sorts a paste into a `block`, using `parsing` for each entry. `building` makes a character of the block, and
`writing` goes the other way.
"""
