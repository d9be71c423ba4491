"""All that players may see, decided once. Whatever is not listed here is kept from them.

| Module | Gives |
|---|---|
| `table` | The table as they see it |
| `actions` | The record of what they are shown of an action, which is saved with it |
| `offers` | What the party may be told that they can answer with |
| `lines` | What ROWAN is told, and whether the DM's own words may be shown |
| `screen` | The line, dice and death saves that a screen has up, as play goes on |
| `known` | A table with nothing secret on it, for asking the rules on a player's behalf |
| `board`, `messages` | What phones are sent, and what they may send |
"""
