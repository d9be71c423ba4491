"""Files that keep a state and its whole history: campaigns and the homebrew library."""
