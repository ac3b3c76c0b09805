"""Fights in which each combatant takes one action a round. A game plugs in with `TurnRules`."""
