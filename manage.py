#!/usr/bin/env python
from dominoes_site.cli import main

if __name__ == "__main__":
    main()
