import errno
import re
import subprocess
import sys

import pytest

from drill.core import error_log
from drill.core.error_log import suppress_and_log


def raise_and_suppress(error):
    with suppress_and_log(OSError, ValueError):
        raise error


def test_an_entry_has_the_type_and_errno_but_no_message_or_path(home):
    home.create()
    raise_and_suppress(OSError(errno.ENOSPC, "typed text", "/home/ada/draft.txt"))
    pattern = rf"[\d-]+T[\d:]+Z drill [\w.]+ OSError errno={errno.ENOSPC}\n"
    assert re.fullmatch(pattern, home.error_log.read_text())


def test_a_damaged_index_is_logged_with_its_sqlite_code_and_location(drill, home):
    expected_output = drill("due").out
    assert not home.error_log.exists()
    home.index.write_bytes(b"not a database" * 100)
    assert drill("due").out == expected_output
    assert re.search(r"SQLITE_NOTADB library/library\.py:\d+", home.error_log.read_text())


def test_the_cause_of_a_wrapped_error_is_logged(home):
    home.create()
    with suppress_and_log(ValueError):
        try:
            raise PermissionError(errno.EACCES, "typed text")
        except OSError:
            raise ValueError("typed text") from None
    assert home.error_log.read_text().endswith(" ValueError <- PermissionError errno=13\n")


def test_missing_files_and_unlisted_errors_are_not_logged(home):
    home.create()
    raise_and_suppress(FileNotFoundError())
    with pytest.raises(KeyError):
        raise_and_suppress(KeyError())
    assert not home.error_log.exists()


def test_the_log_size_is_bounded(home, monkeypatch):
    home.create()
    monkeypatch.setattr(error_log, "MAX_LOG_BYTES", 500)
    for _ in range(100):
        raise_and_suppress(ValueError())
    sizes = {file.name: file.stat().st_size for file in home.directory.iterdir()}
    assert sizes.keys() == {"errors.log", "errors.log.1"}
    assert max(sizes.values()) <= 500


@pytest.mark.parametrize("has_home", [False, True])
def test_an_unwritable_log_is_silent(home, capsys, has_home):
    if has_home:
        home.error_log.mkdir(parents=True)
    raise_and_suppress(ValueError())
    assert capsys.readouterr().err == ""
    assert home.directory.exists() == has_home


@pytest.mark.slow
def test_logging_is_not_imported_without_an_error():
    script = (
        "import sys; from drill.core.error_log import suppress_and_log\n"
        "with suppress_and_log(OSError): pass\n"
        "assert 'logging' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
