from tests.ui.fight.table import desk, dice

__all__ = ["desk", "dice"]
