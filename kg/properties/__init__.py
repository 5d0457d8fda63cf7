"""WebChild (Tandon et al. 2014): the ranges, domains and assertions of fine-grained property relations."""
