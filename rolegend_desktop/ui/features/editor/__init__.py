"""The creature editor."""
