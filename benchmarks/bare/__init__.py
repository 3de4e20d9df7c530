"""The site with one more view, as bare as Django allows, for benchmarks/pages.py to compare."""
