"""The Help menu's own pages."""
