"""Students written from problem statements alone, to measure the grader and never to tune it."""
