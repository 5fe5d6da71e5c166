"""`python -m tests.bench` measures the real service over loopback. docs/architecture.md has the method."""
