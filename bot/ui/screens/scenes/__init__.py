"""The private screens of scenes and adventures."""
