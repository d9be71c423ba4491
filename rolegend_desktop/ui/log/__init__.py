"""The log: the working of every number, newest first."""
