"""The command bar. Its grammar is loaded on first use."""
