"""The Campaign menu. Start-up imports this, so each dialog is imported when it is first shown."""

from rolegend_desktop.ui.campaigns.actions import (
    edit_rules,
    fill_recent_menu,
    new_campaign,
    open_at_start,
    open_campaign,
    open_path,
    rename_campaign,
    restore_backup,
    save_copy,
    show_data_folder,
)
from rolegend_desktop.ui.campaigns.choices import preset_differences
from rolegend_desktop.ui.campaigns.news import keep_told

__all__ = [
    "edit_rules",
    "fill_recent_menu",
    "keep_told",
    "new_campaign",
    "open_at_start",
    "open_campaign",
    "open_path",
    "preset_differences",
    "rename_campaign",
    "restore_backup",
    "save_copy",
    "show_data_folder",
]
