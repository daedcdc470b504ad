"""Cameras, LED strips, buttons, buzzer and watchdog. Knows no game."""
