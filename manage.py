#!/usr/bin/env python3
"""The same commands as `fizzle`."""

from quiz.site.cli import main

if __name__ == "__main__":
    main()
