"""The repeatability study."""
