"""Writing a character as a stat block, and finding what the block loses."""
