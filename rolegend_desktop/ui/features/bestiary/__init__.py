"""The bestiary, with the spells, weapons, homebrew and encounters."""
