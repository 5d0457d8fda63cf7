"""Every hand-set number of the harvest.

"Paper" marks those of Tandon, de Melo and Weikum (2011). "Cost" marks limits on time and memory. The others were
chosen by cross-validation and by reading output, on the corpus and seeds of docs/facts.md.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """What a user can set."""

    threshold: float | None = None  # The least score of an accepted fact, instead of its relation's own.
    patterns: int = 400  # Kept for a relation by theta, and as many stems again. The paper keeps under 1,000.


DEFAULTS = Settings()

FOLDS = 10  # Of cross-validation. Paper.
ALL_FOLDS = FOLDS  # The value of `held_out` when no fold is.

# Patterns
LEAST_SEEDS_A_PATTERN = 3  # The paper's objection to PMI is that one or two seeds match by coincidence.
LEAST_RIVAL_SEEDS = 100  # In phi, a rival relation counts as this large at least, or one match would veto a pattern.
SMALL_FILE = 1 / 30  # A file with this share of the richest file's seed matches has no say in the patterns,
SMALL_FILES_TOGETHER = 1 / 10  # unless such files hold this share of all matches.

# The weight of a pattern: rates of seeds, shrunk towards the stem's
SEED_DISCOUNT = 0.5  # Taken off a stem's seeds, so that a single one proves little.
PRIOR_PAIRS = 30  # Added to the pairs that a stem matches.
PRIOR_SEEDS = 3  # Added to the seeds, of all relations, that a stem matches.
STEM_PRIOR = 2  # The number of seeds that the stem's rate is worth to a longer pattern.
VECTOR_STEMS = 16  # The stems that get a dimension of their own in a candidate's vector.

# Words
DIMENSIONS = 64  # Of a word's vector from the corpus. Its vector from WordNet has twice as many.
CONTEXT_SMOOTHING = 0.75  # The power of a context's frequency in PMI, as in word2vec.
SIMILAR_WORDS = 25  # Of each word.
SIMILARITY_POWER = 3  # Of the cosine, so that the closest words count most.
COMMON_WORDS = 8000  # That can be another's similar word. Cost.
RARE_PHRASE = 4  # The frequency at which a phrase begins to be trusted.

# Candidates
LEAST_FOUND = FOLDS  # The seeds that the corpus must have for a relation to be learned.
RELATIONS_AT_ONCE = 4  # That are assessed on threads. Cost.
CANDIDATES_A_SEED = 100  # That the classifier scores, for each seed found. Cost.
MOST_CANDIDATES = 250_000  # Cost.
PASSED_A_SEED = 30  # That the classifier passes on, for each seed found. Cost.
LEAST_PASSED = 2000
MOST_PASSED = 60_000  # Cost.
LINKED_BONUS = 10.0  # At both cuts, a candidate that WordNet bears out needs so many times less evidence.

# Training sets and the classifier
SIMILAR_RELATIONS = 0.005  # The Jaccard similarity from which seeds are no negatives for each other. Paper.
MOST_POSITIVES = 5000  # Cost. The paper has "several thousand" examples.
MOST_NEGATIVE_WEIGHT = 2.0  # Scarce negatives weigh more than a seed, up to this.
LEAST_RANDOM = 1500  # Random candidates that are drawn as negatives, in each of two ways.
WORDNET_SEEDS = 0.95  # If WordNet links this share of the seeds, they are taken to come from it.
ROUNDS = 100
LEAF_SIZE = 20  # The fewest examples in a leaf. With few seeds it is `SMALLEST_LEAF`, plus one for each `SEEDS_A_LEAF`.
SMALLEST_LEAF = 2
SEEDS_A_LEAF = 10
TREES = {"num_leaves": 15, "learning_rate": 0.12, "lambda_l2": 5, "max_bin": 31, "feature_fraction": 0.3}

# Acceptance
FEW_SEEDS = 200  # Below this, in a relation without labels, a pattern in which seeds are dense speaks for itself.
DENSE_PATTERN = 0.02  # The weight of a pattern that then gives a score of one half.
LEAST_SCORE = 0.3  # Of a candidate that is stored, as rejected.
THRESHOLD = 0.85  # The least score of an accepted fact. At 0.8, blind samples were only just 88% right.
SCARCE_THRESHOLD = 0.9  # That in ConceptNet's relations with few labels, whose scores are too high: 73% right at 0.8.
OWN_THRESHOLD = 0.7  # That in a relation of the user's own, of which the critic can be less sure.
SEED_THRESHOLD = 0.7  # That of a seed. Someone has vouched for it, so it is withheld only where it is doubtful.
LABELLED_SCORE = 0.95  # Of a fact that is labelled right: about the share on which a second labelling agrees.

# What is reported
REPORTED_RECALL = 0.6  # The mean recall of the paper's Table 2.
CLUSTERED_FACTS = 1000  # The best facts of a relation, whose patterns are clustered. Cost.
EXAMPLES = 3  # The patterns and sentences that are stored with a fact.

TINY = 1e-9  # Keeps a sum from being 0 where it divides, or where its logarithm is taken.

# The critic: similar noun senses
NOUN_DIMENSIONS = 128  # Of a sense's gloss vector, and of a tail's. They keep most of the variance.
LINEAGE_DIMENSIONS = 64  # Of the projection of a sense's ancestors.
LINEAGE_SHARE = 0.25  # Of the similarity of two senses. Their glosses give the rest.
ANCESTOR_DECAY = 0.7  # What an ancestor weighs against the one below it.
ANCESTOR_GLOSSES = 0.6  # What the ancestors' glosses weigh in a sense's vector, against its own.
SIMILAR_SENSES = 20  # Of each sense. Cost.
SENSE_SHARPNESS = 4  # The power of their similarity, so that the closest count most.
KERNEL_SHARPNESS = 3.0  # The regression on the shipped seeds has the kernel exp(this * (similarity - 1)),
KERNEL_RIDGE = 0.3  # and this penalty. Both were chosen by leaving one sense out at a time.
SIMILAR_TAILS = 5  # Labelled tails that speak for another tail.
TAIL_SHARPNESS = 4  # The power of their cosine.
AXES = 12  # Principal axes of a head's vector, and of a tail's, that the trees see.

# The critic: which senses a fact about a word may have. These only choose what is judged.
PRIOR_POWER = 0.7  # WordNet's counts overstate the first sense.
GLOSS_FIT = 8.0  # The log-odds that a sense gains for each unit of cosine between its gloss and the tail.
LINKED_SENSE = 10.0  # The odds that it gains if WordNet links it to the tail,
THING_SENSE = 4.0  # and if it is a physical thing and the relation is an everyday one.
LEAST_SHARE = 0.12  # Of a sense that is judged. Cost.
MOSTLY_NOUN = 0.5  # The share of a word's uses from which it is a noun, where the relation allows others too.

# The critic: proposals from glosses and by inference. They bound the work.
LEAST_TAIL_SEEDS = 2  # The seeds that make a tail usual for its relation.
CUE_REACH = 2  # The tokens that may stand between a cue and a tail that is not a usual one.
INFERRED_TAILS = 6  # That are judged for each sense and relation.
LEAST_INFERRED = 0.14  # What similar senses must give a tail for that.
SURE_STATEMENT = 0.5  # The strength from which a statement about one sense proposes a tail for others.
SURE_SEED = 1.5  # A seed with more weight is no surer.
JUDGED_AT_ONCE = 20_000  # Proposals whose signals are copied for the trees at a time. Cost.
CRITIC_ROUNDS = 250  # More add nothing in cross-validation, and each costs time for every proposal.
