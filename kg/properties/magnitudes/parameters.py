"""Every hand-set number of the magnitudes. Logarithms have base 10."""

from kg.mad import Parameters

# WordNet's files of physical things. A sense from another is estimated only if a labelled hypernym has a size.
PHYSICAL = [f"noun.{name}" for name in ["animal", "artifact", "body", "food", "location", "object", "person", "plant"]]

# The signals. Chosen by cross-validation on the labels.
SPREADING = Parameters(mu2=0.05, mu3=0.0005, tolerance=1e-5)
SHARPNESS = 4  # the exponent on the similarity of two nouns, in an edge's weight
NEAREST = 24  # labelled nouns that are consulted for each noun
NEAREST_SHARPNESS = 8  # the exponent on their similarity
AXES = 24  # leading dimensions of a noun's vector that the trees see
COMPARATIVE_STEP = {"length": 0.15, "mass": 0.45}  # "larger than" is read as 1.4 times as long, and its cube in mass

# The trees.
ROUNDS = 120
ERROR_ROUNDS = 40
LEAST_ERROR = 0.03  # added to an error before its logarithm is learned, since many labels are met exactly

# The intervals.
COVERAGE = 0.8
# The margin around a label. A second labelling is within 0.04 and 0.09 four times in five, but it shares the first's
# mistakes, so these are set by hand, at a factor of 1.26 in length and its cube in mass.
LABEL_ERROR = {"length": 0.1, "mass": 0.3}

# The safety rules withhold groups of people. The size of these is a neutral fact.
PLAIN_PEOPLE = """man#n#1 woman#n#1 male_child#n#1 female_child#n#1 girl#n#1 boy#n#2 lady#n#1 gentleman#n#1 guy#n#1
    wife#n#1 husband#n#1 male#n#2 female#n#2"""

# The score of an assertion that a magnitude contradicts: about the share of such pairs that are labelled typical.
CONTRADICTED = 0.1
