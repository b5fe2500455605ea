"""Where the `drill` command starts."""

from drill.core.gc_tuning import pause_and_freeze_gc

with pause_and_freeze_gc():
    from drill.cli import main

if __name__ == "__main__":
    main()
