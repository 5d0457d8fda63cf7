"""The outside world into the graph: WordNet, corpora, candidates, relatedness and seeds."""
