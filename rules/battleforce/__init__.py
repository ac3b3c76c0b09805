"""Battleforce Chronicles, a rules preview by Battleworlds Gaming Studio (2016)."""
