"""Every number in the choice of senses that is set by hand. All that weighs one signal against another is fitted."""

# The spaces. Chosen by cross-validation on the labelled phrases, in which nearby values do as well.
GLOSS_DIMENSIONS = {"n": 96, "a": 56}  # principal axes of a sense's gloss vector
CLASS_DIMENSIONS = {"n": 64, "a": 24}  # of the random projection of a noun's ancestors, or an adjective's relation
CLASS_SHARE = 0.3  # of the similarity of two senses; their glosses give the rest
ANCESTOR_DECAY = 0.8  # what an ancestor weighs against the one below it

# Smoothing, chosen in the same way.
UNSEEN_PARTNERS = 2  # partners at the origin that join every mean, so that a single one says little
UNSEEN_IN_CORPUS = 15  # the same for a word's partners in the corpus, where a rare pair would else vouch for itself
UNSEEN_LABELS = 0.3  # labels that a first sense is taken to have already; the nth has 1 / n of that
LABEL_TAGS = 4  # how many of WordNet's tags a labelled phrase is worth in the pooled frequency of a sense

# The topic of a corpus.
TOPIC_WORDS = 1000  # the commonest words of each part of speech that stand for a corpus, or for general English
TOPIC_SHARPNESS = 10  # a word counts e times less near a sense for each 1 / this by which their cosine falls
SOURCE_SHARPNESS = 4  # the same for a kind of text whose labels count for a corpus
DAMPING = 0.8  # the exponent on a pair's mentions: the hundredth says less than the first

# The weight that WordNet's tag counts get beyond the fit, in abstract phrases of general English. It trades agreement
# with the model's labels for agreement with people's tags: see docs/senses.md.
TRUST_IN_TAGS = 1.5

# A relation's examples. Set by reading the choices for eighteen sets of examples.
COHERENCE = 14  # log-odds for each unit of mean cosine with the other examples
UNRELATED = 0.35  # a cosine below this is chance, and counts as this
UNSEEN_MENTIONS = 2  # mentions that are shared out by WordNet's prior, so that a word that the corpus lacks has a sense

LEAST_NEAR = 0.25  # that two nouns need to stand in for each other; it only bounds the work
LEAST_SHARE = 0.02  # that a reading needs to be kept
