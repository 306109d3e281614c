"""`python -m wildbond` is the `wildbond` command."""

from wildbond.cli import main

main()
