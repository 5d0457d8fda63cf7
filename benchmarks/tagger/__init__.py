"""The recipe of the tagger in `loaders/corpus/tagger.py`: spaCy teaches, and a small network learns."""
