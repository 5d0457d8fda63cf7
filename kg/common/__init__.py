"""What the other packages of `kg` share: names of senses, inert text, whole files, progress and provenance."""
