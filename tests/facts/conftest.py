"""A small world in which each relation has sentences of its own, among sentences that state nothing."""

import random
from types import SimpleNamespace

import pytest

from loaders.corpus.sources import find_sources

AGENTS = """farmer soldier teacher doctor lawyer artist poet writer singer student driver officer manager
    player leader worker engineer scientist painter owner author editor critic composer musician
    professor secretary governor president director captain""".split()  # noqa: SIM905
THINGS = """lemon apple chili coffee tea soup jacket shirt hammer stone bottle chair table car boat gun
    piano book newspaper door window hat truck wagon tree knife wine desk box letter ship""".split()  # noqa: SIM905
SENTENCES = {
    "Covets": ["The {} waited for the {}.", "A {} must think about a {}."],
    "keeps `away`": ["The {} hid from the {}.", "A {} will run from a {}."],
}


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    """Of each relation's 60 `facts`, the first 40 are `seeds`. The `noise` pairs only stand side by side."""
    pairs = [(agent, thing) for agent in AGENTS for thing in THINGS]
    random.Random(0).shuffle(pairs)
    facts = {relation: pairs[60 * i : 60 * i + 60] for i, relation in enumerate(SENTENCES)}
    lines = [form.format(*pair) for name in facts for pair in facts[name] for form in SENTENCES[name]]
    lines += [f"We saw the {agent} near the {thing}." for agent, thing in pairs[:600:3] + pairs[600:]]
    rows = [f"{name}\t{head}\t{tail}" for name in facts for head, tail in facts[name][:40]]
    rows += ["Rare\tdog\tcat", "NotCovets\t{}\t{}".format(*facts["Covets"][-1]), "Covets\tnegro\tapple"]
    folder = tmp_path_factory.mktemp("world")
    (corpus := folder / "corpus.txt").write_text("\n".join(lines))
    (seeds := folder / "seeds.tsv").write_text("\n".join(rows))
    return SimpleNamespace(corpus=corpus, seeds=seeds, facts=facts, sources=find_sources([corpus]))
