"""Wizard Slap Fight at a table."""
