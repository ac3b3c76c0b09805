"""Dawgie's scenario for Chain Reaction 3.0, a skirmish game by Two Hour Wargames."""
