"""Simulated students, written from the problem statements alone, on which diagnosis is tuned."""
