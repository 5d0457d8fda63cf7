"""Text as arrays of token ids, with no Python loop over tokens."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from loaders.corpus.english import Kind, Tag
from loaders.corpus.folding import Folded
from loaders.corpus.lookup import Ids, Positions, pair_keys, scrambled, word_keys
from loaders.corpus.vocabulary import Vocabulary

Mask = NDArray[np.bool_]

MARGIN = 32  # boundary tokens at both ends, so that a pattern can look around without a bounds check
_MOST_HYPHENS = 3  # in a word that WordNet lacks
_LONGEST_SNIPPET = 300  # characters


@dataclass(frozen=True)
class Tokens:
    """A run of tokens in which a multiword form, such as `hot dog`, is one token.

    Running text counts once. In a table of n-grams each token carries its row's `count` and a `view`: other
    views (2-grams and 3-grams, tagged and untagged, each place in the row) list the same occurrences again.
    In a parsed corpus each token carries the position of its `head` and its `arc` to that head.
    `tags` are there once `loaders.corpus.tagger.tagged` has seen the tokens.
    """

    vocabulary: Vocabulary
    text: str
    ids: Ids
    capital: Mask
    start: Positions  # in `text`
    ending: NDArray[np.uint16]  # the last two bytes of a token that the vocabulary lacks; else 0
    tags: NDArray[np.uint16] | None = None
    count: NDArray[np.int64] | None = None
    view: NDArray[np.uint16] | None = None
    barred: Ids | None = None  # the Kind bits that a tag rules out
    groups: pl.Series | None = None  # of documents: each token's group is `groups[document]`
    document: Positions | None = None
    head: Positions | None = None
    arc: NDArray[np.uint8] | None = None

    @cached_property
    def kinds(self) -> Ids:
        """The Kind bits of each token, less those that the corpus's own tags rule out."""
        kinds = self.vocabulary.columns["kind"].take(self.ids, mode="wrap")
        return kinds if self.barred is None else kinds & ~self.barred

    def has(self, at: Positions, kind: Kind) -> Mask:
        """Whether the tokens at these positions may be of one of these kinds."""
        found: Mask = self.kinds.take(at) & np.uint32(kind) != 0
        return found

    def is_tagged(self, at: Positions | slice, tag: Tag) -> Mask:
        """Whether the tokens at these positions have one of these tags."""
        assert self.tags is not None, "The tokens have not been tagged."
        found: Mask = self.tags[at] & np.uint16(tag) != 0
        return found

    def mask(self, wanted: Kind | Tag) -> Mask:
        """For every token, whether it has one of these kinds or tags."""
        if isinstance(wanted, Tag):
            return self.is_tagged(slice(None), wanted)
        found: Mask = self.kinds & np.uint32(wanted) != 0
        return found

    def where(self, wanted: Kind | Tag) -> Positions:
        """The positions of the tokens that have one of these kinds or tags."""
        return np.flatnonzero(self.mask(wanted))

    def is_word(self, at: Positions | slice, *forms: str) -> Mask:
        """Whether the tokens at these positions are one of these lower-case words."""
        ids = self.ids[at]
        found = np.zeros(ids.shape, np.bool_)
        for form in forms:
            if number := self.vocabulary.id(form):
                found |= ids == number
        return found

    def skip(self, at: Positions, kind: Kind, most: int = 1, step: int = 1) -> Positions:
        """Move each position past up to `most` tokens of this kind."""
        for _ in range(most):
            at = at + step * self.has(at, kind)
        return at

    def lemma(self, at: Positions, part: str) -> Ids:
        """The id of each token's lemma as a "noun", "adjective" or "verb"."""
        return self.vocabulary.columns[part].take(self.ids.take(at))

    @cached_property
    def capitalised(self) -> Mask:
        """Which tokens have a capital that may mark a name. Those of a brand do not, nor those of a title.

        A title is a sentence with several capitals, in which only words of closed classes lack one.
        """
        lower = ~(self.capital | self.mask(Kind.FUNCTION)) & (self.ids != 0)
        all_capitals = ~np.logical_or.reduceat(lower, self.boundaries)
        several = np.add.reduceat(self.capital, self.boundaries, dtype=np.int32) > 1
        title = np.repeat(all_capitals & several, np.diff(self.boundaries, append=len(lower)))
        if self.view is not None:  # an n-gram is too short to tell
            title[:] = False
        common = self.mask(Kind.BRAND) | title & (self.ids != 0) & ~self.mask(Kind.NAME)
        capitalised: Mask = self.capital & ~common
        return capitalised

    def is_name(self, at: Positions) -> Mask:
        """Whether a token is capitalised for another reason than that it opens a sentence or a quotation."""
        names: Mask = self.capitalised.take(at)
        at = at[names]
        before = self.skip(at - 1, Kind.PUNCTUATION, step=-1)
        quoted = (before < at - 1) & self.has(before, Kind.COMMA) & (self.start[at] == self.start[at - 1] + 1)
        names[names.copy()] = ~(quoted | self.has(before, Kind.END | Kind.EDGE))
        return names

    @cached_property
    def boundaries(self) -> Positions:
        """The positions of the tokens that end a sentence or an n-gram."""
        return self.where(Kind.END | Kind.EDGE)

    def sentence(self, at: Positions) -> tuple[Positions, Positions]:
        """The first token of each position's sentence, and the boundary that ends it."""
        following = self.boundaries.searchsorted(at)
        return self.boundaries[following - 1] + 1, self.boundaries[following]

    def sentence_hash(self, at: Positions) -> Ids:
        """A number that is equal for repeats of each position's sentence: the scrambled sum of its scrambled ids."""
        sums = np.add.reduceat(scrambled(self.ids), self.boundaries[:-1] + 1, dtype=np.uint32)
        return scrambled(sums[self.boundaries.searchsorted(at) - 1])

    def is_own(self, at: Positions, part: str) -> Mask:
        """Whether WordNet lacks each token as a "noun" or an "adjective", or the hyphenated word that it ends."""
        lacking: Mask = self.lemma(at, part) == 0
        return lacking | self.has(at - 1, Kind.HYPHEN)

    def words(self, at: Positions, part: str) -> pl.Series:
        """The lemma of each token as a "noun" or an "adjective".

        For a word that WordNet lacks this is its own text in lower case, and a noun's without the `s` of a plural.
        It is null where the token is no word of three letters or more.
        """
        lacking = np.flatnonzero(self.is_own(at, part))
        first = last = at[lacking]
        for _ in range(_MOST_HYPHENS):
            first = first - 2 * self.has(first - 1, Kind.HYPHEN)
        texts = _composed(self._texts(self.start[first], self.start[last + 1]))
        own = texts.str.extract(r"^(\p{L}[\p{L}-]{2,39})(?:_[A-Z]+)?\s*$").str.to_lowercase()
        if part == "noun":
            own = own.str.replace(r"([^aeiou])ies$", "${1}y").str.replace(r"(..[^isu])s$", "${1}")
        return self.vocabulary.forms(pl.Series(self.lemma(at, part))).scatter(lacking, own)

    def _texts(self, begins: Positions, ends: Positions) -> pl.Series:
        spans = zip(begins.tolist(), np.minimum(ends, begins + _LONGEST_SNIPPET).tolist(), strict=True)
        return pl.Series([self.text[begin:end] for begin, end in spans], dtype=pl.String)

    def views(self, at: Positions) -> NDArray[np.uint16]:
        """For matches that begin at these positions: 0 in running text, else the view.

        One occurrence shows in several views. So add counts within a view, and take the largest view.
        """
        return np.zeros(len(at), np.uint16) if self.view is None else self.view[at]

    def counts(self, at: Positions) -> NDArray[np.int64]:
        """How often the token at each position occurred: once in running text, else as often as its n-gram."""
        return np.ones(len(at), np.int64) if self.count is None else self.count[at]

    def snippets(self, first: Positions, last: Positions, context: int = 5) -> pl.Series:
        """The text from `first` to `last`, with a few tokens on each side that are in the same sentence.

        It is as the corpus has it, less any tags. `tidied` makes it fit to be shown.
        """
        opening, closing = self.sentence(first)
        begins = self.start[np.maximum(opening, first - context)]
        ends = self.start[np.maximum(np.minimum(closing, last + context + 1), last + 1)]
        texts = self._texts(begins, ends)
        return texts if self.barred is None else texts.str.replace_all(r"_([A-Z]+|\.)(\s|$)", " ")

    def with_tags(self, tags: NDArray[np.uint16]) -> Self:
        """The same tokens with these tags. No cached property depends on tags, so those are kept."""
        tokens = replace(self, tags=tags)
        vars(tokens).update(vars(self), tags=tags)
        return tokens

    def in_group(self, group: str) -> Self:
        """The same tokens, all in one group."""
        return replace(self, groups=pl.Series([group]), document=np.zeros(len(self.ids), np.intp))

    def without(self, dropped: Positions) -> Self:
        """The other tokens. An arc to a dropped token goes to the next one."""
        if not len(dropped):
            return self
        kept = np.ones(len(self.ids), np.bool_)
        kept[dropped] = False
        at = np.flatnonzero(kept)
        arrays = {
            name: value.take(at, mode="wrap")
            for name, value in vars(self).items()
            if name in _ARRAYS and value is not None
        }
        if self.head is not None:
            arrays["head"] = (kept.cumsum() - kept)[arrays["head"]]
        return replace(self, **arrays)

    def compounded(self) -> Self:
        """Join the longest multiword forms, from the left. The joined token is otherwise its last word."""
        first, joined = self.where(Kind.PREFIX), self.vocabulary.joined
        forms = joined(pair_keys(self.ids[first], self.ids[first + 1]))
        first, forms = first[forms != 0], forms[forms != 0]
        length, whole = np.zeros(len(first), np.intp), np.zeros(len(first), np.uint32)
        growing, size = np.arange(len(first)), 2
        while len(growing):
            complete = self.vocabulary.columns["whole"][forms] != 0
            length[growing[complete]], whole[growing[complete]] = size, forms[complete]
            forms = joined(pair_keys(forms, self.ids[first[growing] + size]))
            growing, forms, size = growing[forms != 0], forms[forms != 0], size + 1
        first, last, whole = first[length > 0], (first + length - 1)[length > 0], whole[length > 0]
        # A form that begins inside an earlier one gives way to it.
        free = first > np.maximum.accumulate(np.r_[-1, last])[:-1]
        first, last, whole = first[free], last[free], whole[free]
        ids, start = self.ids.copy(), self.start.copy()
        ids[last], start[last] = whole, start[first]
        # Every position from each `first` up to, but without, its `last`.
        inner = np.repeat(last - np.cumsum(last - first), last - first) + np.arange((last - first).sum())
        return replace(self, ids=ids, start=start).without(inner)


_ARRAYS = {"ids", "capital", "start", "ending", "tags", "count", "view", "barred", "document", "head", "arc"}
_OPEN = Kind.NOUN | Kind.MOSTLY_NOUN | Kind.ADJECTIVE | Kind.VERB
BARRED = {  # what a universal part-of-speech tag rules out; any other tag rules out all of OTHER
    "NOUN": int(Kind.ADJECTIVE | Kind.VERB),
    "ADJ": int(_OPEN & ~Kind.ADJECTIVE),
    "VERB": int(Kind.NOUN | Kind.MOSTLY_NOUN),
    "OTHER": int(_OPEN),
}
_FULL_LINE = range(55, 101)  # characters in a hard-wrapped line
_SHORTEST_LINE = 30  # characters in a wrapped line, where the next goes on in lower case
_LONGEST_WORD = 20  # characters: a wrapped line is shorter than the next by at most the word that did not fit
_LONGEST_SENTENCE = 200  # tokens


def tidied(snippets: pl.Series) -> pl.Series:
    """The snippets on one line each, with single spaces and composed accents."""
    return _composed(snippets.str.replace_all(r"[\s\p{Cc}]{2,}|[\s\p{Cc}--[ ]]", " ").str.strip_chars())


def _composed(texts: pl.Series) -> pl.Series:
    """The texts in Unicode's normal form C. That is slow, so ASCII is passed over."""
    wide = (texts.str.len_bytes() != texts.str.len_chars()).arg_true()
    return texts.clone().scatter(wide, texts.gather(wide).str.normalize("NFC"))


def tokenize(text: str, vocabulary: Vocabulary) -> Tokens:
    """Split running text. A token is a word, with any inner apostrophes, or one other visible character."""
    folded = Folded.of("\n" * MARGIN + text + "\n" * MARGIN)
    data = folded.data
    word = folded.within("a", "z") | folded.within("A", "Z") | folded.within("0", "9")
    quotes = np.flatnonzero(data == ord("'"))
    word[quotes] = word[quotes - 1] & word[quotes + 1]
    visible, apart = (data > ord(" ")) | (data == ord("\n")), ~(word[1:] & word[:-1])
    start = np.flatnonzero(visible & np.r_[True, apart])
    end = np.flatnonzero(visible & np.r_[apart, True]) + 1
    tokens = spanned(folded, start, end, vocabulary)
    hyphens = np.flatnonzero(tokens.ids == vocabulary.id("-"))
    loose = ~word[start[hyphens] - 1] | (data[end[hyphens]] == ord(" ")) | (data[end[hyphens]] == ord("-"))
    tokens.ids[hyphens[loose]] = vocabulary.id("--")  # a dash joins no words
    return tokens.without(_wraps(tokens)).compounded()


def tokenize_groups(texts: pl.Series, groups: pl.Series, vocabulary: Vocabulary) -> Tokens:
    """Split several documents, each of which is in the group beside it. No sentence runs from one to the next."""
    tokens = tokenize(texts.str.join("\n\n").item(), vocabulary)
    ends = MARGIN + (texts.str.len_chars().fill_null(-2) + 2).cum_sum().to_numpy()
    return replace(tokens, groups=groups, document=ends.searchsorted(tokens.start, side="right"))


def spanned(folded: Folded, start: Positions, end: Positions, vocabulary: Vocabulary) -> Tokens:
    """The tokens at these spans of a folded text. One in capitals throughout is not `capital`."""
    ids = vocabulary.spelled(word_keys(folded.lower, start, end))
    capital = folded.upper[:-1] & ~folded.upper[1:]
    unknown = np.flatnonzero(ids == 0)
    letters = np.frombuffer(folded.lower, np.uint8)
    last, last_but_one = letters[end[unknown] - 1], letters[np.maximum(end[unknown] - 2, start[unknown])]
    ending = np.zeros(len(ids), np.uint16)
    ending[unknown] = np.column_stack([last_but_one, last]).view("<u2").ravel()
    return Tokens(vocabulary, folded.text, ids, capital.take(start), folded.in_text(start), ending)


def _wraps(tokens: Tokens) -> Positions:
    """The line breaks that only wrap a sentence: it goes on in the next line, and ends with punctuation."""
    ends = tokens.boundaries
    breaks = tokens.is_word(ends, "\n")
    width = np.zeros(len(ends), np.intp)
    width[breaks] = np.diff(tokens.start[ends[breaks]], prepend=0)
    next_width = np.zeros(len(ends), np.intp)
    next_width[breaks] = np.r_[width[breaks][1:], 0]
    at, width, next_width = (values[MARGIN:-MARGIN] for values in (ends, width, next_width))
    filled = (width + _LONGEST_WORD > next_width) & (width <= _FULL_LINE.stop)
    full = filled & (width > _FULL_LINE.start) & ~tokens.has(at - 1, Kind.PUNCTUATION)
    # A piece of a file may begin in the middle of a line, with the space that follows a sentence.
    cut = (at == at[breaks[MARGIN:-MARGIN]][:1].sum()) & tokens.text.startswith(" ", MARGIN)
    continued = (filled & (width > _SHORTEST_LINE) | cut) & ~tokens.capital[at + 1]
    unfinished = full | continued | tokens.has(at - 1, Kind.FUNCTION)
    goes_on = unfinished & ~tokens.has(at + 1, Kind.END) & ~tokens.is_word(at + 1, "-", "--")
    maybe = np.pad(goes_on & ~tokens.has(at - 1, Kind.END), MARGIN) & breaks
    sure = np.flatnonzero(~maybe)  # the boundaries that end a sentence in any case
    closing = sure[sure.searchsorted(np.flatnonzero(maybe))]
    wraps: Positions = ends[maybe][~breaks[closing] & (ends[closing] - ends[maybe] < _LONGEST_SENTENCE)]
    return wraps
