"""Rolegend Desktop: an offline DM screen for fifth edition."""

__version__ = "0.2.0"
