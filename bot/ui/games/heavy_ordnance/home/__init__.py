"""The game's screens and forms behind More and GM tools."""
