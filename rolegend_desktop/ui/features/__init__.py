"""One folder for each part of the window. None imports another: see `session.registry`."""
