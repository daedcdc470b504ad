"""Attacks, dice, damage, and the monsters' reactions."""
