"""The game, pure: no I/O, clock, threads or random numbers. Start reading at game.py."""
