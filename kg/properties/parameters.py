"""Every number in a default build that is set by hand, apart from those of the critic and of the sense model."""

from kg.mad import Parameters

# The least score of an accepted assertion. Above it, blind samples are over 85% typical in all.
MIN_SCORE = 0.75

# Ranges. WordNet's own links weigh 1, and labelled senses hold firmly to their labels.
ALSO_SEE_WEIGHT = 0.3
OVERLAP_WEIGHT = 0.05
RANGE_SPREADING = Parameters(mu2=0.05, mu3=0.002, tolerance=1e-4)
UNLABELLED_DOUBT = 0.3  # the seed for "no relation" of an unlabelled sense that is "of or relating to" a noun
CUED_SHARE = 0.15  # of an adjective's mentions, and at least two, that must name a user's relation
ADJECTIVE_CELLS = 0.3  # the share of a table's column that must be adjectives

# The corpus's evidence. Chosen by reading output; the weights that combine the signals are fitted.
DAMPING = 0.8  # the exponent on a pair's mentions: the hundredth says less than the first
ATTESTED = 0.5  # the mentions that must go to a pair of senses for the corpus to state it
SMOOTHING = 0.5  # mentions, added to the observed and the expected ones in a lift
LIFTS = (-2, 3)  # the bounds of a log lift, so that weights carry over to far larger corpora
WELL_DESCRIBED = 10  # the mentions at which a noun's text counts half as a seed
LEAST_SPREAD = 0.03  # the critic's chance from which an unattested pair is a node when text is spread
TEXT_SPREADING = Parameters(mu2=0.1, mu3=0.01, tolerance=1e-4)
FAINT_TEXT = 0.002  # added to both sums in the lift that MAD brings

# Salience, set by reading `kg show`: the log-odds that an assertion is characteristic.
SALIENCE = {"bias": 0.5, "lift": 0.7, "in_gloss": 1.5, "commonness": -0.25}

# Domains. The rival is set where a labelled sample of domains passes 88%.
SURE_MEANINGFUL = 0.9  # the chance from which a pair speaks for its noun's being in the domain
MERELY_POSSIBLE = 0.4  # what such a pair adds to the seed; a typical one adds up to 1 more
DOMAIN_RIVAL = 0.6  # every judged noun's seed against each relation; one typical value outweighs it
DOMAIN_SPREADING = Parameters(mu2=0.05, mu3=0.002, tolerance=1e-3)

# What is stored of the rejected rows. None of these changes a verdict.
LEAST_MEMBER = 0.2  # of a sense outside a range or domain
LEAST_INFERRED = 0.2  # of an inferred assertion
LEAST_FAMILIAR = 0.02  # of one whose noun has FAMILIAR_MENTIONS
FAMILIAR_MENTIONS = 3
