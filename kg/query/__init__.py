"""The questions that a knowledge base answers. `kg.open` is the way in."""
