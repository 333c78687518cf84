"""Reading a class's files: rosters, answers, and the tables that hold them."""
