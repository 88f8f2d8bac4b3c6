"""Character sheets and the party summary, on paper and as PDF."""
