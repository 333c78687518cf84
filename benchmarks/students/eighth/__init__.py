"""The eighth group of simulated students."""
