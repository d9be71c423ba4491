"""The window itself: it starts the program, lays the features out and gives them menus."""
