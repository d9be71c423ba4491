"""The two System Reference Documents, read from their data packages."""
