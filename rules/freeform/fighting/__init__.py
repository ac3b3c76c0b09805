"""Fights by the campaign's own initiative, actions and damage track."""
