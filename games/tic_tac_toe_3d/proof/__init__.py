"""The proof that the first player wins: its search, and a separate check of it."""
