#!/usr/bin/env python
"""The `divozviri` command, run from a checkout."""

from divozviri_site.cli import main

if __name__ == "__main__":
    main()
