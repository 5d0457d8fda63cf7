"""Every number in what is said that is set by hand. All that weighs one signal against another is fitted."""

LEAST_SCORE = 0.9  # that a pair needs; chosen so that over 92% of the accepted labelled rows are meaningful
MANY_MENTIONS = 10  # distinct sentences from which a pair is accepted whatever its score
OWN_MENTIONS = 3  # that a word which WordNet lacks needs, with any partners; rarer ones are mostly typing errors
LEAST_HEAD = 4  # letters of the head of a compound such as `smartphone`; shorter endings are mostly chance
LEAST_MODIFIER = 3  # letters before it
MOST_UNPLACED = 10  # words that a build reports
UNPLACED_MENTIONS = 10  # that a word needs to be reported
MOST_DESCRIBED = 5  # nouns that a build suggests
