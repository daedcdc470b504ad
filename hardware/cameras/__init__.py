"""Cameras: Pi modules, USB cameras and video files, all seen as "the newest frame"."""
