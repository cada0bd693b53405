"""The ROM library: finds ROMs and their pictures, and remembers what players chose."""
