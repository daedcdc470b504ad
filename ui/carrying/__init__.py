"""Saves, packs, sheets and bug reports on their way to or from a phone or a USB stick.

All of it is slow, so it runs on a worker: neither on the table's thread nor on a screen's.
"""
