"""The party table."""
