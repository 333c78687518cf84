"""A second writer's students for the unseen types, written from the statements alone."""
