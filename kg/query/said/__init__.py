"""Questions about what the corpus says, typical or not. See docs/querying.md.

`rows` finds the rows of a name, `descriptions` sets a noun's values against their opposites, `groups` compares groups,
`overview` sums up the corpus, `search` goes from adjectives to nouns, and `reasons` serves `explain`.
"""
