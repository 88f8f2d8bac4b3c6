"""Procedures of play. They take dice as answers and touch no random source or real clock."""
