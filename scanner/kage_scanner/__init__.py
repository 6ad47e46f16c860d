"""Proves that a firmware image keeps Kage's guarantees, trusting nothing that the hardener did."""
