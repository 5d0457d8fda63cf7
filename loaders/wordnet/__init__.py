"""WordNet 3.0: its download, its tables, and its words and senses numbered as the axes of matrices."""
