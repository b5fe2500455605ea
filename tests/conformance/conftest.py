import os
from pathlib import Path

import pytest


@pytest.fixture
def public_files():
    """Return the directory of third-party files, or skip if DRILL_PUBLIC_FILES is unset."""
    if not (directory := os.environ.get("DRILL_PUBLIC_FILES")):
        pytest.skip("DRILL_PUBLIC_FILES is not set")
    return Path(directory)
