"""Heroes, cards, monsters and scenarios: their models, the base box as TOML, and owners' packs."""
