"""The rest of the evening: loot, notes, the recap, and looking things up."""
