"""The three forms of a scan's result."""
