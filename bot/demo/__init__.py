"""The real bot in a simulated Discord, played through a page on loopback."""
