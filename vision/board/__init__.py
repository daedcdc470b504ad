"""Where figures stand: calibration, alignment, spotting bases and following them by name."""
