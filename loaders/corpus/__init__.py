"""Corpora in any format become token sequences with a count, so that patterns are written once."""
