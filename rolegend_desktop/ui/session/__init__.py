"""What the features share while a campaign is open: the desk, and the widgets that need it."""
