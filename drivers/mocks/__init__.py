"""Simulated wires, chips and boards, which sit under the real drivers."""
