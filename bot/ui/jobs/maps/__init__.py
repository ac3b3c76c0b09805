"""Making a map from a file, a plan or a layout."""
