"""Every number in what is said that is set by hand. All that weighs one signal against another is fitted."""

LEAST_SCORE = 0.85  # that a pair needs: the least, in steps of 0.05, at which over 92% of accepted rows are meaningful
MANY_MENTIONS = 20  # distinct sentences from which a pair is accepted whatever its score
OWN_MENTIONS = 3  # that a word which WordNet lacks needs, with any partners; rarer ones are mostly typing errors
LEAST_HEAD = 4  # letters of the head of a compound such as `smartphone`; shorter endings are mostly chance
LEAST_MODIFIER = 3  # letters before it
MOST_UNPLACED = 10  # words that a build reports
UNPLACED_MENTIONS = 10  # that a word needs to be reported
MOST_DESCRIBED = 5  # nouns that a build suggests
