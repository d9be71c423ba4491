"""The dice tray, the roller, the odds and the notation guide."""
