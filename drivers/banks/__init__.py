"""Groups of pins that can be read at once, scanned as a matrix, or set."""
