// One statement a line. Each can run again without harm.
CREATE CONSTRAINT build_part IF NOT EXISTS FOR (n:Build) REQUIRE n.part IS UNIQUE;

CREATE CONSTRAINT synset_id IF NOT EXISTS FOR (n:Synset) REQUIRE n.id IS UNIQUE;
CREATE INDEX synset_name IF NOT EXISTS FOR (n:Synset) ON (n.name);
CREATE INDEX noun_id IF NOT EXISTS FOR (n:Noun) ON (n.id);
CREATE INDEX noun_name IF NOT EXISTS FOR (n:Noun) ON (n.name);
CREATE INDEX adjective_id IF NOT EXISTS FOR (n:Adjective) ON (n.id);
CREATE INDEX adjective_name IF NOT EXISTS FOR (n:Adjective) ON (n.name);
CREATE CONSTRAINT word_id IF NOT EXISTS FOR (n:Word) REQUIRE n.id IS UNIQUE;
CREATE INDEX word_text IF NOT EXISTS FOR (n:Word) ON (n.text);

CREATE CONSTRAINT relation_name IF NOT EXISTS FOR (n:Relation) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT phrase_text IF NOT EXISTS FOR (n:Phrase) REQUIRE n.text IS UNIQUE;
CREATE CONSTRAINT topic_pos IF NOT EXISTS FOR (n:Topic) REQUIRE n.pos IS UNIQUE;
CREATE CONSTRAINT outside_id IF NOT EXISTS FOR (n:Outside) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT rejected_said_noun IF NOT EXISTS FOR (n:RejectedSaid) REQUIRE n.noun IS UNIQUE;
CREATE CONSTRAINT rejected_noun IF NOT EXISTS FOR (n:Rejected) REQUIRE n.noun IS UNIQUE;

CREATE CONSTRAINT concept_text IF NOT EXISTS FOR (n:Concept) REQUIRE n.text IS UNIQUE;
CREATE CONSTRAINT rejected_head IF NOT EXISTS FOR (n:RejectedFacts) REQUIRE n.head IS UNIQUE;
CREATE CONSTRAINT pattern_id IF NOT EXISTS FOR (n:Pattern) REQUIRE n.id IS UNIQUE;
CREATE INDEX pattern_relation IF NOT EXISTS FOR (n:Pattern) ON (n.relation);

CREATE INDEX correction_id IF NOT EXISTS FOR (n:Correction) ON (n.id);
CREATE INDEX revised_id IF NOT EXISTS FOR (n:Revised) ON (n.id);
CREATE INDEX revised_source IF NOT EXISTS FOR (n:Revised) ON (n.source);
CREATE INDEX hidden_row IF NOT EXISTS FOR (n:Hidden) ON (n.hidden_row);
