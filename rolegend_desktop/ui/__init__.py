"""The Qt window. It sends commands and draws state; it works out no rule."""
