"""The damage, healing and temporary hit point dialog."""
