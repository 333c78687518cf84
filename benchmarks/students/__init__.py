"""Simulated students, model-written from the statements alone. They share no code with srmdrill."""
