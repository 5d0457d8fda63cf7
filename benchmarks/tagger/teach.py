"""Parse lines of text with spaCy, and print the trees as CoNLL-U for `benchmarks.tagger.train`.

Run it in an environment of its own, which has spaCy and `en_core_web_sm`: python teach.py < text.txt > text.conllu
"""

import sys

import spacy

parser = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
for paragraph in parser.pipe((" ".join(line.split()) for line in sys.stdin), batch_size=64):
    for sentence in paragraph.sents:
        print(f"# text = {sentence.text}")
        for word in sentence:
            head = 0 if word.head == word else word.head.i - sentence.start + 1
            spacing = "_" if word.whitespace_ else "SpaceAfter=No"
            number = word.i - sentence.start + 1
            print(number, word.text, "_", word.pos_, word.tag_, "_", head, word.dep_, "_", spacing, sep="\t")
        print()
