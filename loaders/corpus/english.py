"""What the patterns know about English beyond WordNet: its closed word classes, and the tags of words in use."""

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
    PROPERTY = auto()  # WordNet has it as an adjective, however rare, and it is no quantifier
    NAME = auto()  # as a noun it is only the name of a person, a place or the like: `chicago`
    BRAND = auto()  # a common noun that is written with a capital: `WiFi`, `DVD`


class Tag(IntFlag):
    """What a token is in its sentence. The tagger gives one to each token that is not of a closed class."""

    NOUN = auto()  # the head of a noun phrase: a hotel `room`
    MODIFIER = auto()  # a noun before another: a `hotel` room
    OWNER = auto()  # the `hotel's` rooms
    NAME = auto()
    NUMBER = auto()
    ATTRIBUTIVE = auto()  # an adjective before the head that it describes: a `large` hotel room
    INNER = auto()  # an adjective that describes a modifier: a `high` quality room
    PREDICATIVE = auto()  # any other adjective: the room is `large`
    PARTICIPLE = auto()  # a verb before the head that it describes: a `painted` room
    VERB = auto()
    ADVERB = auto()
    OTHER = auto()


# Each linking verb with its present forms and its past forms.
LINKING_VERBS = {
    "be": ("is are isn't aren't isnt arent be", "was were wasn't weren't wasnt werent been"),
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

_NEGATED_AUXILIARIES = """cannot can't couldn't don't doesn't didn't won't wouldn't shouldn't hasn't haven't hadn't
    cant couldnt dont doesnt didnt wont wouldnt shouldnt hasnt havent hadnt"""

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
        everyone itself themselves himself herself none ours yours theirs hers""",
    Kind.AUXILIARY: "can could may might must shall should will would do does did has have had am being "
    + _NEGATED_AUXILIARIES,
    Kind.NEGATION: "not n't never neither hardly scarcely barely rarely seldom isn't aren't wasn't weren't "
    + f"isnt arent wasnt werent {_NEGATED_AUXILIARIES}",
    Kind.ADVERB: """very quite rather so too also still just only always often sometimes almost somewhat more most
        less both either even ever now then really""",
}

# Phrases that act as one adverb before an adjective.
DEGREE_PHRASES = ["a bit", "a little", "a little bit", "a tad", "a lot", "kind of", "sort of", "at all", "way", "much"]
DEGREE_PHRASES += ["all", "no less", "at least", "of course", "for sure", "in fact", "itself", "themselves"]
DENYING_PHRASES = ["no longer", "far from", "anything but", "less than", "by no means"]

# Before `to`, these adjectives say nothing of their subject alone: a room that is easy to find is not easy.
NEEDING_COMPLEMENT = """easy hard difficult simple tough impossible possible necessary important ready willing free
    similar equal equivalent identical comparable superior inferior close near adjacent parallel perpendicular opposite
    related subject prone liable apt open true native endemic unique common resistant sensitive
    susceptible vulnerable"""

# WordNet has these as compounds, as it has `hot dog`, but in most texts the adjective just describes the noun.
# They were picked by reading its compounds of a common adjective and a common noun.
LITERAL_COMPOUNDS = {
    "bad": "weather manners temper",
    "big": "fish hand top wheel gun stick",
    "black": "body book box spot",
    "blue": "book sky stone wall ribbon",
    "clean": "room",
    "cold": "water weather fish",
    "dark": "meat",
    "dead": "body",
    "deep": "water pocket",
    "dirty": "dog pool",
    "dry": "land mouth season",
    "fair": "weather",
    "fat": "cat",
    "flat": "tire bench",
    "free": "lunch",
    "fresh": "fish food breeze",
    "full": "skirt",
    "good": "story weather manners example",
    "hard": "worker",
    "high": "quality temperature frequency wind",
    "hot": "air water weather",
    "light": "breeze",
    "little": "girl",
    "long": "sleeve pillow distance",
    "loose": "end",
    "low": "quality temperature frequency density",
    "narrow": "boat",
    "old": "man woman lady bag",
    "open": "door",
    "raw": "meat milk vegetable wood",
    "red": "light clay",
    "rough": "water",
    "short": "sleeve",
    "small": "boat ship town",
    "strong": "breeze",
    "white": "leather paper room feather line",
    "wide": "screen",
    "yellow": "light",
    "young": "man woman lady girl",
}

# Adjectives that name a part by its place, and so act as nouns do: the `front` desk.
POSITIONS = "front back rear side top bottom middle"

SHADES = "dark light pale bright deep dull pure pretty real super extra"

# WordNet lists these as adjectives, but they pick things out instead of describing them.
NOT_PROPERTIES = """remaining following preceding previous next last former latter various certain particular
    numerous additional further whole entire respective aforementioned said given only very main half double
    single multiple extra total first second third due able unable likely well away back just called known
    made used found sure"""
