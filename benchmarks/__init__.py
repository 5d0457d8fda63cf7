"""Every speed and memory figure in docs/performance.md: `python -m benchmarks --help`."""
