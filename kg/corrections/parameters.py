"""Every number in the spreading of corrections that is set by hand. docs/corrections.md says how they were chosen."""

from kg.mad import Parameters

# The likeness of two nouns: half from the related nouns that they share, and half from their ancestors.
ITSELF = 0.7  # what a noun weighs among its own related nouns
ANCESTOR_DECAY = 0.8  # what an ancestor weighs against the one below it
INHERITED = 1.0  # what a correction weighs on top of that for a hyponym of its noun
SAME_VALUE = 1.0  # and for any row with its value, if that value is very rare and has many corrections
FEW_ROWS = 30  # of a value, at which that is halved
LEAST_LIKENESS = 0.1  # below which a correction does not reach a row
NEAR = 0.3  # the likeness from which a rejected row, or a magnitude, is looked at

# Seeds hold to their labels, and a row needs neighbours that weigh about 1 to go half of the way with them.
SPREADING = Parameters(mu2=1e-4, mu3=1e-4, tolerance=1e-7)
DOUBT = 1.5  # the variance of the error in a row's log-odds that its neighbours share
LEAST_SHIFT = 0.1  # in log-odds, or in the log of a magnitude: a smaller one is not worth storing
UNSCORED = 0.1  # the chance of a row that the build did not keep
LEAST_FACT = 0.7  # the score below which a spreading correction takes a fact away
MAGNITUDE_VARIANCE = 1.5  # so that a close neighbour moves by about a third of the ratio, in logs. It is not measured
