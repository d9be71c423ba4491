"""ROWAN in the window, the export of the log, and the rules coverage page."""
