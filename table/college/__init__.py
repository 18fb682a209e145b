"""Wizard Community College at a table."""
