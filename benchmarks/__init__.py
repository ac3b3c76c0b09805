"""Times the real process through a loopback Discord. docs/performance.md has the method."""
