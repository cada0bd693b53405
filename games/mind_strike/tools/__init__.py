"""Matches between AIs, for the tests and benchmarks that measure their strength."""
