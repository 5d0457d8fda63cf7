import pytest

from cypher.errors import InputError
from loaders.corpus.formats import pieces
from loaders.corpus.sources import find_sources
from loaders.corpus.vocabulary import vocabulary


def conllu(sentence):
    """From `form/tag/label/head` for each word."""
    words = [word.split("/") for word in sentence.split()]
    rows = [f"{i}\t{w}\t_\t{tag}\t_\t_\t{head}\t{arc}\t_\t_\n" for i, (w, tag, arc, head) in enumerate(words, 1)]
    return "# text = A blue box.\n" + "".join(rows) + "\n"


CUP = "the/DET/det/2 water/NOUN/nsubj/7 in/ADP/case/5 the/DET/det/5 cup/NOUN/nmod/2"
CUP += " is/AUX/cop/7 cold/ADJ/root/0"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (CUP, {"water cold": 1}),
        ("red/ADJ/amod/2 apples/NOUN/root/0", {"apple red": 1}),
        ("Red/PROPN/amod/2 Apples/PROPN/root/0", {}),
        ("a/DET/det/3 hot/ADJ/amod/3 dog/NOUN/root/0", {}),
        ("tasty/ADJ/amod/3 hot/ADJ/amod/3 dogs/NOUN/root/0", {"hot dog tasty": 1}),
        ("red/ADJ/amod/3 lemon/NOUN/compound/3 box/NOUN/root/0", {"box red": 1}),
        (
            "sweet/ADJ/amod/4 and/CCONJ/cc/3 juicy/ADJ/conj/1 peaches/NOUN/root/0",
            {"peach sweet": 1, "peach juicy": 1},
        ),
        (
            "lemons/NOUN/nsubj/4 are/AUX/cop/4 not/PART/advmod/4 sweet/ADJ/root/0 but/CCONJ/cc/6 sour/ADJ/conj/4",
            {"lemon sweet": -1, "lemon sour": 1},
        ),
        (
            "lemons/NOUN/nsubj/4 and/CCONJ/cc/3 limes/NOUN/conj/1 taste/VERB/root/0 sour/ADJ/xcomp/4",
            {"lemon sour": 1, "lime sour": 1},
        ),
        ("no/DET/det/2 lemon/NOUN/nsubj/4 is/AUX/cop/4 sweet/ADJ/root/0", {"lemon sweet": -1}),
        ("coats/NOUN/nsubj/2 keep/VERB/root/0 us/PRON/obj/2 warm/ADJ/xcomp/2", {}),
        (
            "ice/NOUN/nsubj/3 is/AUX/cop/3 cold/ADJ/root/0 and/CCONJ/cc/7 tea/NOUN/nsubj/7 is/AUX/cop/7 hot/ADJ/conj/3",
            {"ice cold": 1, "tea hot": 1},
        ),
        ("as/ADV/advmod/2 sour/ADJ/root/0 as/ADP/case/5 a/DET/det/5 lemon/NOUN/obl/2", {"lemon sour": 1}),
        ("red/_/_/_ apples/_/_/_", {"apple red": 1}),
    ],
)
def test_conllu(write, pairs, sentence, expected):
    assert pairs(write("a.txt", conllu(sentence))) == expected


def test_sentences_survive_block_edges_and_keep_their_words(write, pairs, small_blocks):
    sentence = conllu(CUP).replace("6\tis", "6-7\tiscold" + "\t_" * 8 + "\n6\tis")
    path = write("a.conllu", sentence.replace("\n", "\r\n") * 20)
    assert pairs(path) == {"water cold": 20}
    tokens = next(pieces(*find_sources([path])))(vocabulary())
    assert "the water in the cup is cold" in " ".join(vocabulary().table["form"].gather(tokens.ids))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tcase\t", " ", "ten tab-separated"),
        ("5\tcase", "8\tcase", "head outside"),
        ("3\tin", "9\tin", "number"),
    ],
)
def test_bad_conllu(write, pairs, old, new, message):
    with pytest.raises(InputError, match=f"line 4: .*{message}"):
        pairs(write("a.conllu", conllu(CUP).replace(old, new)))


def fragments(*rows):
    return "".join(f"head\t{row}\t10\t1900,3\t2000,7\n" for row in rows)


def test_syntactic_ngrams(write, pairs):
    rows = fragments(
        "water/NN/nsubj/4 in/IN/prep/1 cup/NN/pobj/2 is/VBZ/ROOT/0 cold/JJ/acomp/4",
        "lemons/NNS/nsubj/2 are/VBP/ccomp/0 not/RB/neg/2 sweet/JJ/acomp/2",
        "1/2/CD/num/2 cup/NN/dobj/0",
    )
    assert pairs(path := write("a.tsv", rows)) == {"water cold": 10, "lemon sweet": -10}
    assert pairs(path, years="1950-") == {"water cold": 7, "lemon sweet": -7}
    assert pairs(path, years="1800") == {}
    with pytest.raises(InputError, match=r"line 4: .*not a row of Syntactic"):
        pairs(write("a.tsv", rows + "head\tred/JJ\t10\n"))


def test_an_arc_counts_once_across_fragments(write, pairs):
    """`he ate the red apples of Kent` ten times, and `red apples fell` ten times."""
    write("arcs.00", fragments("red/JJ/amod/2 apples/NNS/dobj/0", "red/JJ/amod/2 apples/NNS/nsubj/0"))
    write(
        "extended-arcs.00",
        fragments("the/DT/det/3 red/JJ/amod/3 apples/NNS/dobj/0", "red/JJ/amod/2 apples/NNS/nsubj/0"),
    )
    biarcs = fragments(
        "ate/VBD/ROOT/0 red/JJ/amod/3 apples/NNS/dobj/1",
        "red/JJ/amod/2 apples/NNS/dobj/0 of/IN/prep/2 kent/NNP/pobj/3",
        "red/JJ/amod/2 apples/NNS/nsubj/3 fell/VBD/ROOT/0",
    )
    assert pairs(write("biarcs.00", biarcs).parent) == {"apple red": 20}
