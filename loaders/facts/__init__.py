"""What the 2011 paper reads: seed facts, and the corpus's pairs of arguments with the patterns around them."""
