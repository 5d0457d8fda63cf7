"""The write engine: drafts, revisions, the offline import, the writer's claim and the manifest."""
