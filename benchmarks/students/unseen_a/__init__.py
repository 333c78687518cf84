"""Simulated students for twenty unseen types, written from the statements alone."""
