"""The library dock, and the questions asked when rows leave it."""
