"""The 3D dice: their solids, their throw, their paint and their tray."""
