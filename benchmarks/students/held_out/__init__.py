"""A held-out group of simulated students, written from the problem statements alone."""
