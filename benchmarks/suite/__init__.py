"""Runs cases, and reports what they measured."""
