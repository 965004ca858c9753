"""All that is known about formats 1 and 2. Their entries stay on disk as they were written."""
