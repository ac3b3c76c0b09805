"""Characters and campaigns as files, for every game. Whatever is read in is untrusted."""
