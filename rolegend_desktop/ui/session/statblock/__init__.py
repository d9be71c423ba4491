"""A stat block, typeset, with links to whatever can be rolled."""
