"""Fights played out by Keystone, many times over, to say how one is likely to go."""
