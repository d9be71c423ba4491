"""A typed amount, turned to another use."""

from msgspec.structs import replace

from rolegend_desktop.commandbar.intent import Select
from rolegend_desktop.commandbar.reading import Reading
from rolegend_desktop.model.abilities import Part, parts_text
from rolegend_desktop.model.commands import Damage, GiveTempHp, Heal
from rolegend_desktop.ui.session.draft import Draft, Mode

Amount = Damage | Heal | GiveTempHp


def _amount(reading: Reading) -> Amount | None:
    command = reading.intent.command if reading.intent else None
    return command if isinstance(command, Amount) else None


def _parts(command: Amount) -> tuple[Part, ...]:
    return command.parts if isinstance(command, Damage) else (Part(command.amount, command.roll),)


def is_bare_amount(reading: Reading) -> bool:
    """Targets and a number, with nothing that makes it damage."""
    command = _amount(reading)
    if not isinstance(command, Damage) or not command.targets:
        return False
    return command == Damage(command.targets, (replace(command.parts[0], type=None, tags=()),))


def recast(reading: Reading, mode: Mode) -> Heal | GiveTempHp | None:
    command = _amount(reading)
    if not (command and command.targets) or mode == "damage":
        return None
    if isinstance(command, Damage) and not is_bare_amount(reading):
        return None
    part = _parts(command)[0]
    return (Heal if mode == "heal" else GiveTempHp)(command.targets, part.amount, part.roll)


def draft_of(reading: Reading, mode: Mode) -> Draft | None:
    command = _amount(reading)
    if command is None:
        named = getattr(reading.intent, "action", None)
        return Draft(mode, targets=named.targets) if isinstance(named, Select) else None
    notation, targets = parts_text(_parts(command)), command.targets or None
    if not isinstance(command, Damage):
        return Draft(mode, notation, targets)
    return Draft(
        mode,
        notation,
        targets,
        attack=command.attack,
        save=command.save,
        critical=command.critical,
        knock_out=command.knock_out,
        within_5_ft=command.within_5_ft,
        saved=command.saved,
        tags=command.parts[0].tags,
        attacker=command.attacker,
    )
