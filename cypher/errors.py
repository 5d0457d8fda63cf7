"""Failures that a user can repair. Each message names the cause and, where there is one, the repair."""


class KgError(Exception):
    """An expected failure: the command line prints its message, without a traceback."""


class InputError(KgError):
    """A file, word or setting that the user gave cannot be used."""


class StoreError(KgError):
    """The knowledge base or its server cannot do what was asked."""


class PanicError(StoreError):
    """After a failed write, Neo4j answers nothing until it is restarted."""


class SetupError(KgError):
    """Java, Neo4j or WordNet could not be installed."""
