"""The fault study: seeded mutants, and which tests find them."""
