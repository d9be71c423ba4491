"""Typed commands. `reading.read` is the way in, and `forms.SECTIONS` lists what can be typed."""
