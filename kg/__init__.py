"""A commonsense knowledge graph that you build from your own text."""
