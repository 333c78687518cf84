"""Simulated students written from the statements alone, to test diagnoses on unseen slips."""
