"""Generates the samples' models. Everything is seeded, so a second run writes the same bytes."""
