"""The benchmarks of dart-ci. Each command in the parent folder runs one module here."""
