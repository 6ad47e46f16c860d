"""Measures what Kage costs. docs/performance.md gives the method."""
