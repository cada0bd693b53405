"""Making a machine start as a cabinet, and undoing that."""
