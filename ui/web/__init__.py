"""Serves pages to phones and TVs. Only `service` is loaded while phones are off."""
