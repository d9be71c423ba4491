"""The SRDs, homebrew, and the reader of stat-block prose."""
