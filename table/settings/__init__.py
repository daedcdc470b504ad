"""The product's settings: what they are (`model`), their TOML form (`toml`), and the file (`store`)."""

from table.settings.checks import SettingsError
from table.settings.model import Settings
from table.settings.store import SettingsFile, changed, load_settings
from table.settings.toml import to_toml

__all__ = ["Settings", "SettingsError", "SettingsFile", "changed", "load_settings", "to_toml"]
