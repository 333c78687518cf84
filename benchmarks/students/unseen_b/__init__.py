"""Model-written students for the unseen types, made without sight of the grader or the solvers."""
