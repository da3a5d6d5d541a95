"""`python -m biopassage`."""

from biopassage.cli import main

if __name__ == "__main__":
    main()
