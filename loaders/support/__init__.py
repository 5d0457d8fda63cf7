"""Plumbing that knows nothing of language: files, small tables, caches, checkpoints, threads and matrices."""
