"""Reads the engine's memory without calling into it, so that core files work too."""
