"""What is accepted and what is named, from a set alone. `grade` and the LMS quizzes both use it."""
