"""What senses mean and how alike they are: the words of glosses, relatedness, and gloss vectors."""
