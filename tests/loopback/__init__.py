"""A small Discord on loopback for the real process. It is typed, as the benchmarks use it too."""
