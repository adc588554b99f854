"""How many classes a table has, and the checks on a fit of so many."""
