"""Powerplay: a quiz fought out by the warriors of four Greek gods."""
