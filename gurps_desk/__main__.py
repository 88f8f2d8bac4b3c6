"""`python -m gurps_desk`."""

from gurps_desk.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
