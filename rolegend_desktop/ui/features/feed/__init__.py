"""The Feed: each action's result, its working, and ROWAN's line."""
