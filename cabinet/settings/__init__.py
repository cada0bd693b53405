"""The configuration file: its schema, loading and checks."""
