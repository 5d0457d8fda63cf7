"""Candidate gathering (WebChild, section 2.3): the nouns and adjectives that a corpus pairs."""
