"""Measuring a knowledge base against people's labels, and fitting its weights to them."""
