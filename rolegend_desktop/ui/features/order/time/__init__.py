"""Letting time pass, and rests."""
