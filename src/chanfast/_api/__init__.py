"""The public functions and methods that are written in Python, and are too small for a package."""
