"""Abstract interpretation of Thumb code. It records what happens; the rules judge it."""
