"""The engine for Chắn, the 100-card game of northern Vietnam."""
