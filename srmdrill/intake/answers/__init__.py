"""From the files that a class hands in to typed answers, with every row accounted for."""

from srmdrill.intake.answers.reading import read_submissions

__all__ = ["read_submissions"]
