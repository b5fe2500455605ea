"""Adding and removing the banks in daily study. Their history is always kept."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from drill.core.cards import CARD_BANK
from drill.core.errors import DiagnosticsError, DrillError, suggest_spelling
from drill.core.paths import COURSE_DIRECTORY, Home
from drill.core.settings import Settings, read_settings, update_settings
from drill.core.suggestions import Remedy, suggest
from drill.library.catalogue import MAIN_COURSE_TOPIC, BankEntry, list_bank_files
from drill.library.selection import ORIGINAL_BANK_IDS, get_settings_key
from drill.workspace.card_bank import open_library_with_cards


def add_banks(home: Home, name: str, *, may_be_directory: bool = False) -> list[BankEntry]:
    """Add the file, directory, unused bank or course `name`, and return the banks added.

    If `may_be_directory`, a directory `name` that contains the learner's banks takes precedence
    over a Foundations bank with that name.
    """
    settings = read_settings(home.settings)
    path = Path(name).expanduser().resolve()
    old_library = open_library_with_cards(home, settings)
    matching_banks = [bank for bank in old_library.excluded_banks if name in (bank.id, bank.course)]
    # An added bank takes precedence over a built-in bank with the same id.
    matching_banks = [bank for bank in matching_banks if not bank.is_built_in] or matching_banks
    if keys := {get_settings_key(bank) for bank in matching_banks if not bank.is_in_foundations}:
        new_settings = _enable_banks(settings, keys, old_library.excluded_banks)
    elif matching_banks and not (may_be_directory and _has_user_banks(path)):
        new_settings = replace(
            settings, chosen=(*settings.chosen, *map(get_settings_key, matching_banks))
        )
    elif not path.exists():
        if any(name in (bank.id, bank.course) for bank in old_library.banks.values()):
            raise DrillError(f"`{name}` is already in use.")
        raise DrillError(
            f"`{name}` is not a file, a folder or a bank that can be added.",
            suggestion=suggest(Remedy.LIST_BANKS),
        )
    elif path.is_relative_to(COURSE_DIRECTORY):
        raise DrillError(
            "That path is in a built-in course. Add the bank by its id.",
            suggestion=suggest(Remedy.LIST_BANKS),
        )
    else:
        path_library = open_library_with_cards(home, settings, [path])
        if path_library.diagnostics:
            raise DiagnosticsError(path_library.diagnostics)
        matching_banks = list(path_library.banks.values())
        new_settings = replace(settings, added=tuple(dict.fromkeys([*settings.added, str(path)])))
    new_library = open_library_with_cards(home, new_settings)
    if new_diagnostics := [
        diagnostic
        for diagnostic in new_library.diagnostics
        if diagnostic not in old_library.diagnostics
    ]:
        raise DiagnosticsError(new_diagnostics)
    _save_changed_settings(home, settings, new_settings)
    files = {bank.file for bank in matching_banks}
    return [bank for bank in new_library.banks.values() if bank.file in files]


def _enable_banks(
    settings: Settings, requested_keys: set[str], unused_banks: list[BankEntry]
) -> Settings:
    """Return `settings` with `requested_keys` enabled.

    The other main-course banks in `unused_banks` stay disabled, including any that were added to
    the course after it was removed.
    """
    course_keys = [
        get_settings_key(bank) for bank in unused_banks if bank.course == MAIN_COURSE_TOPIC
    ]
    removed_keys = (
        key for key in dict.fromkeys([*settings.removed, *course_keys]) if key not in requested_keys
    )
    gained_keys = (
        key for key in course_keys if key in requested_keys and key not in ORIGINAL_BANK_IDS
    )
    chosen_keys = dict.fromkeys([*settings.chosen, *gained_keys])
    return replace(settings, removed=tuple(removed_keys), chosen=tuple(chosen_keys))


def remove_other_banks(home: Home, kept_ids: Collection[str]) -> list[str]:
    """Remove every bank except `kept_ids` and the learner's cards, and return the removed ids."""
    banks = open_library_with_cards(home, read_settings(home.settings)).banks
    removed_ids = [bank for bank in banks if bank not in kept_ids and bank != CARD_BANK]
    # Built-in banks come first, so none loses its suffix before it is removed.
    for bank in removed_ids:
        remove_banks(home, bank)
    return removed_ids


def remove_banks(home: Home, name: str) -> list[str]:
    """Remove the bank id, added path or course `name`, and return the removed names."""
    settings = read_settings(home.settings)
    path = str(Path(name).expanduser().resolve())
    library = open_library_with_cards(home, settings)
    # Removing all `ORIGINAL_BANK_IDS` implicitly disables the course's newer banks, which `name`
    # may still select.
    banks = {
        bank.id: bank
        for bank in library.excluded_banks
        if bank.course == MAIN_COURSE_TOPIC and get_settings_key(bank) not in settings.removed
    } | library.banks
    if name in banks:
        removed_ids = [name]
        path = str(banks[name].file)
    elif path in settings.added:
        removed_ids = [name]
    else:
        removed_ids = [bank.id for bank in banks.values() if bank.course == name]
    if not removed_ids:
        hint = suggest_spelling(name, banks)
        raise DrillError(
            f"No bank in use is called `{name}`.{hint}",
            suggestion=None if hint else suggest(Remedy.LIST_BANKS),
        )
    if path in settings.added:
        new_settings = replace(
            settings, added=tuple(added_path for added_path in settings.added if added_path != path)
        )
    else:
        keys = [get_settings_key(banks[bank_id]) for bank_id in removed_ids]
        if banks[removed_ids[0]].is_in_foundations:
            chosen_keys = tuple(key for key in settings.chosen if key not in keys)
            new_settings = replace(settings, chosen=chosen_keys)
        else:
            new_settings = replace(settings, removed=(*settings.removed, *keys))
    _save_changed_settings(home, settings, new_settings)
    return removed_ids


def _has_user_banks(path: Path) -> bool:
    if not path.is_dir() or path.is_relative_to(COURSE_DIRECTORY):
        return False
    try:
        return bool(list_bank_files([path]))
    except DrillError:
        return False


def _save_changed_settings(home: Home, old_settings: Settings, new_settings: Settings) -> None:
    """Write only the fields of `new_settings` that differ from `old_settings`."""
    changes = {
        name: value
        for name, value in vars(new_settings).items()
        if value != getattr(old_settings, name)
    }
    update_settings(home.settings, **changes)
