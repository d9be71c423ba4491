"""Stat blocks, spells, sheets and rules as HTML. The window gives the classes their colours."""
