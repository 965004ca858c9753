"""The story: people, places, threads and debts, and lines that are told or scheduled."""
