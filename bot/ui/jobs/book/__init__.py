"""The campaign as a book: one HTML file, made in the child process."""
