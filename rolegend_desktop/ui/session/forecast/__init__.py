"""The forecast as the window shows it."""
