"""The one way in which a feature asks for another: `desk.open(name, ...)`.

Each is imported when it is first asked for, so start-up pays for none of them.
"""

from pkgutil import resolve_name
from typing import Any

_FEATURES = "rolegend_desktop.ui.features"

# Each is called with the desk, and then the caller's arguments. A dialog is opened.
ENTRIES = {
    "add_creature": "editor.dialog:AddDialog",
    "edit_creature": "editor.dialog:EditDialog",
    "bestiary": "bestiary.window:Compendium",
    "forecast": "bestiary.from_here:FromHere",
    "portrait": "editor.portraits:give_portrait",
    "import": "transfer.dialog:import_from",
    "follow_import": "transfer.following:follow_import",
    "export_csv": "transfer.exports:ask_for_csv",
    "export_json": "transfer.exports:ask_for_json",
    "attack": "stage.attacking:choose_attack",
    "saves": "stage.checks:call_save",
    "check": "stage.checks:call_check",
    "sample": "stage.sample:add_sample",
    "start_fight": "stage.initiative:start_fight",
    "initiative": "stage.initiative:call_initiative",
    "time": "order.time.dialog:TimeDialog",
    "damage": "order.damage.dialog:DamageDialog",
    "effects": "order.boxes.conditions:open_conditions",
    "chip": "order.boxes.chip:ChipBox",
    "hit_points": "order.boxes.hit_points:HitPointBox",
    "player_screen": "players.projector:toggle_player_screen",
    "player_settings": "players.settings:PlayerSettings",
    "phones": "phones.dialog:PhonesDialog",
    "turn_on_phones": "phones.link:turn_on",
    "resume_phones": "phones.link:resume",
    "command_help": "bar.help:HelpDialog",
    "another_line": "story.voice:another_line",
    "edit_line": "story.line_editor:LineEditor",
    "narration": "story.settings:NarrationSettings",
    "export_log": "story.exporting:ExportDialog",
    "coverage": "story.coverage:CoveragePage",
    "award": "evening.award:AwardDialog",
    "loot": "evening.loot:LootDialog",
    "recap": "evening.recap:RecapDialog",
    "notes": "evening.notes:open_notes",
    "notes_tab": "evening.notes:Notes",
    "look_up": "evening.look_up:open_look_up",
    "look_up_tab": "evening.look_up:LookUp",
    "feed": "feed.feed:Feed",
    "tray": "dice.panel:DicePanel",
    "odds": "dice.odds_window:OddsWindow",
    "guide": "dice.guide_window:GuideWindow",
    "saved_rolls": "dice.saved_rolls:SavedRollsDialog",
    "new_campaign": "campaigns.naming:NewCampaignDialog",
    "rename_campaign": "campaigns.naming:RenameDialog",
    "backups": "campaigns.backups:BackupsDialog",
    "open_campaign": "campaigns.picking:open_campaign",
    "save_copy": "campaigns.picking:save_copy",
    "trouble": "campaigns.trouble:TroubleDialog",
    "trouble_at_start": "campaigns.trouble:ask_at_start",  # It has no desk yet: use `load`.
    "loss": "campaigns.losses:LossDialog",
    "damaged_library": "campaigns.losses:DamagedLibraryDialog",
    "shortcuts": "help.shortcuts:shortcuts_dialog",
    "about": "help.about:about_dialog",
    "table_rules": "campaigns.rules:RulesDialog",
}
NEED_SOMEONE_ALIVE = frozenset({"check", "saves", "effects", "initiative"})


def load(name: str) -> Any:
    return resolve_name(f"{_FEATURES}.{ENTRIES[name]}")
