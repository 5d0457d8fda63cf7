"""Every number in the critic that is set by hand. All that weighs one signal against another is fitted."""

from kg.mad import Parameters

# Similarity. The sizes keep most of the variance, and were not tuned.
GLOSS_DIMENSIONS = 160  # of a noun's gloss vector
TAXONOMY_DIMENSIONS = 96  # of the projection of its ancestors
TAXONOMY_SHARE = 0.3  # of the similarity of two nouns; their glosses give the rest
ANCESTOR_DECAY = 0.9  # what an ancestor weighs against the one below it
SYNONYMS = 3  # of an adjective sense, besides those that WordNet links to it
NOUN_AXES = 24  # principal axes of a noun's vector that the trees see
ADJECTIVE_AXES = 12

# The assertion graph. Chosen by cross-validation on the labels, in which nearby values do as well.
NEAREST = 16  # the paper's top k
SHARPNESS = 3  # the power of the nouns' similarity in an edge's weight
LEAST_STATED = 0.15  # the prior that an adjective's sense needs for a gloss to make it a seed
SPREADING = Parameters(mu2=0.1, mu3=0.01, tolerance=1e-3)
UNHEARD = 0.02  # added to the sums in a ratio, so that a pair that little reaches gets a middling value
SEED_FOLDS = 8  # a labelled pair's signals come from the labels in the other folds

# Proposals. They bound the work: more would add few accepted pairs.
LEAST_PRIOR = 0.02  # that a sense of a gloss's adjective needs to be judged
FAMILIAR_LABELS = 3  # a noun sense with this many labels is familiar
VALUES_OF_THINGS = 150  # adjective senses that are judged for every familiar physical thing
OTHER_VALUES = 40  # and for every other familiar noun

# A pair's own label, against the trees' log-odds. A logistic regression on 1,200 pairs that were labelled twice.
TRUST_IN_TREES = 0.5
GIVEN_LABEL = {"typical": {"T": 2.0, "P": -1.5, "W": -2.5}, "meaningful": {"T": 4.0, "P": 2.2, "W": -1.9}}

# The trees for each question. More add little in cross-validation, and each costs time for every pair.
ROUNDS = {"typical": 300, "meaningful": 120}

# What `kg explain` names. None of these changes a score.
LEAST_EXPLAINED = 0.2  # the chance from which a pair's labelled neighbours are recorded
LEAST_NAMED = 0.1  # the weight that such a neighbour's edge needs
NAMED = 3  # neighbours
