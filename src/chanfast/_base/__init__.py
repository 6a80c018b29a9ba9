"""Files, forks and progress bars: nothing of the game."""
