"""What is said, remembered and carried between fights."""
