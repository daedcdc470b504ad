"""Screens, translations, and the command line that wires everything up."""
