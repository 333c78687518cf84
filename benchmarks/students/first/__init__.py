"""The first group of simulated students. Marking is tuned on them."""
