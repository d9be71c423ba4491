"""The card beside the table, for the creature that matters now."""
