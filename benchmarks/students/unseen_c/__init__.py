"""A third writer's students for the unseen types, written from the problem statements alone."""
