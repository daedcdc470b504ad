"""Letting phones in at the table, taking a seat on one, and carrying files."""
