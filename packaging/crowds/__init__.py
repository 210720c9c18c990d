"""Measures the pedestrians preset against published figures for real crowds."""
