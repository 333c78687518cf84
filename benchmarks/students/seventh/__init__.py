"""The seventh group of simulated students."""
