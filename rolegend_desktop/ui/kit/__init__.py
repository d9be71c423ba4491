"""What every screen is made of: theme, widgets and painters."""
