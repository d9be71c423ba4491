"""The Order: the party table, and the ways to change a creature by hand."""
