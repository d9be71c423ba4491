"""Death saves as drama: the moments, and the stage that plays them."""
