#!/usr/bin/env python
"""The `divozviri` command, run from a checkout."""

from divozviri_site.cli import main
from tools.catalogues import compile_changed

if __name__ == "__main__":
    compile_changed()
    main()
