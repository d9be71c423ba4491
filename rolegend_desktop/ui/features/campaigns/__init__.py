"""Starting, opening, copying and restoring campaigns."""
