"""What the patterns know about English beyond WordNet: its closed word classes and inflection."""

from enum import IntFlag, auto


class Kind(IntFlag):
    """What a token may be. A token can be several things: `light` is a noun, an adjective and a verb."""

    END = auto()  # of a sentence
    EDGE = auto()  # of an n-gram: the context beyond it is unknown
    PUNCTUATION = auto()
    COMMA = auto()
    HYPHEN = auto()
    DETERMINER = auto()
    GENERIC = auto()  # a determiner that speaks of a whole kind
    PREPOSITION = auto()
    CONJUNCTION = auto()
    OPENER = auto()  # a clause may start after it
    PRONOUN = auto()
    AUXILIARY = auto()
    NEGATION = auto()
    ADVERB = auto()
    SHADE = auto()  # an adjective that modifies a following adjective: `dark` green
    LINKING = auto()
    PAST = auto()
    NOUN = auto()
    MOSTLY_NOUN = auto()
    PLURAL = auto()
    ATTRIBUTE = auto()  # a noun such as `colour` or `taste`
    PLACE = auto()  # a noun that is also the name of a place: `turkey`
    ADJECTIVE = auto()
    VERB = auto()
    PREFIX = auto()  # a multiword form starts with it
    FUNCTION = auto()  # a word of a closed class, which is never an argument


# Each linking verb with its present forms and its past forms.
LINKING_VERBS = {
    "be": ("is are isn't aren't be", "was were wasn't weren't been"),
    "become": ("become becomes", "became"),
    "get": ("get gets", "got gotten"),
    "grow": ("grow grows", "grew grown"),
    "turn": ("turn turns", "turned"),
    "go": ("go goes", "went gone"),
    "run": ("run runs", "ran"),
    "fall": ("fall falls", "fell"),
    "come": ("come comes", "came"),
    "stay": ("stay stays", "stayed"),
    "remain": ("remain remains", "remained"),
    "keep": ("keep keeps", "kept"),
    "prove": ("prove proves", "proved"),
    "act": ("act acts", "acted"),
    "seem": ("seem seems", "seemed"),
    "appear": ("appear appears", "appeared"),
    "look": ("look looks", "looked"),
    "feel": ("feel feels", "felt"),
    "smell": ("smell smells", "smelled smelt"),
    "sound": ("sound sounds", "sounded"),
    "taste": ("taste tastes", "tasted"),
}

CLOSED = {
    Kind.END: ". ! ? ; : \n <s> </s> _start_ _end_",
    Kind.EDGE: "<edge>",
    Kind.PUNCTUATION: "\" ' ( ) [ ] { } / * = + & % $ # @ < > | \\ ^ ~ ` _ --",
    Kind.COMMA: ",",
    Kind.HYPHEN: "-",
    Kind.GENERIC: "a an all most every",
    Kind.DETERMINER: """a an all most every the this these those each some any no both either another other such
        many much few several my your his her its our their whose one two three four five six seven eight nine ten
        more less least enough own same""",
    Kind.PREPOSITION: """of in on at to for with from by about into onto over under between among through across
        against around behind below beneath beside besides beyond during inside near off out outside past per than
        throughout toward towards up down upon via within without along above like including except""",
    Kind.CONJUNCTION: "and or but yet nor",
    Kind.OPENER: """and or but yet that if when whenever while whilst because since although though unless until
        till whereas as once where whether why so then however therefore thus now after before think thought know
        knew believe say says said""",
    Kind.PRONOUN: """i you he she it we they me him us them who whom which what there here how i'm it's he's she's
        that's there's you're we're they're i've i'll someone something anything nothing everything anyone
        everyone itself themselves himself herself none""",
    Kind.AUXILIARY: """can could may might must shall should will would do does did has have had am being cannot
        can't couldn't don't doesn't didn't won't wouldn't shouldn't hasn't haven't""",
    Kind.NEGATION: """not n't never neither hardly scarcely rarely seldom isn't aren't wasn't weren't cannot can't
        couldn't don't doesn't didn't won't wouldn't shouldn't hasn't haven't""",
    Kind.ADVERB: """very quite rather so too also still just only always often sometimes almost somewhat more most
        less both either even ever now then really""",
}

SHADES = "dark light pale bright deep dull pure pretty real"

# WordNet lists these as adjectives, but they pick things out instead of describing them.
NOT_PROPERTIES = """remaining following preceding previous next last former latter various certain particular
    numerous additional further whole entire respective aforementioned said given only very main half double
    single multiple extra total first second third due able unable likely well away back just called known
    made used found sure"""

# Suffix rules as (ending, replacement) regular expressions; the first that matches applies.
PLURAL = [(r"([^aeiou])y$", "${1}ies"), (r"(s|x|z|ch|sh)$", "${1}es"), (r"$", "s")]
INFLECTIONS = {
    "n": [PLURAL, [(r"man$", "men"), (r"o$", "oes"), (r"\bperson$", "people")]],
    "v": [PLURAL, [(r"([^aeiou])y$", "${1}ied"), (r"e?$", "ed")], [(r"([^e])e$", "${1}ing"), (r"$", "ing")]],
    "a": [[(r"e?$", "er")], [(r"e?$", "est")]],
}
