"""Frozen records that every other package shares. Tags and field names are saved in campaigns."""
