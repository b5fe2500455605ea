"""The command-line interface. Commands import their dependencies lazily, for a fast start."""

import errno
import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import click

from drill.cli.options import BankPaths, bank_option
from drill.cli.output import print_stderr
from drill.core.errors import DrillError
from drill.core.shell import IS_WINDOWS
lazy from drill.cli.study import open_app
lazy from drill.cli.windows import enable_path_expansion

# The exit codes that a shell reports for SIGINT and SIGPIPE.
EXIT_CODE_INTERRUPTED = 130
EXIT_CODE_BROKEN_PIPE = 141
# `drill --help` lists only the commands in these sections. A test checks that none is missing.
_HELP_SECTIONS = {
    "Studying": "study due quiz goal place know mastery progress lesson card edit suspend",
    "Banks and your data": "add remove update banks renames sync export merge restore settings",
    "For instructors": "new check preview import publish class schema",
    "For scripts": "list show grade calc completion",
}
# The commands that each module of this package defines.
_COMMANDS_BY_MODULE = {
    "study": "study quiz due list progress suspend",
    "preferences": "goal know place mastery",
    "cards": "card edit",
    "script": "show lesson calc grade",
    "progress": "export merge sync restore",
    "banks": "add update remove banks renames",
    "settings": "settings completion",
    "author": "check new schema preview",
    "importing": "import",
    "publish": "publish",
    "classroom": "class",
}
_MODULE_BY_COMMAND = {
    name: module for module, names in _COMMANDS_BY_MODULE.items() for name in names.split()
}


class _LazyCommands(Mapping[str, click.Command]):
    """The commands by name. A module is imported only when one of its commands is looked up."""

    def __getitem__(self, name: str) -> click.Command:
        members = vars(import_module(f"drill.cli.{_MODULE_BY_COMMAND[name]}")).values()
        command = {member.name: member for member in members if isinstance(member, click.Command)}[
            name
        ]
        if IS_WINDOWS:
            enable_path_expansion(command)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULE_BY_COMMAND)

    def __len__(self) -> int:
        return len(_MODULE_BY_COMMAND)


class _RootGroup(click.Group):
    """The root command group, which lists its commands in sections and translates `OSError`."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in _HELP_SECTIONS.items():
            # The high limit makes click wrap the first sentence instead of truncating it.
            rows = [(name, self.commands[name].get_short_help_str(200)) for name in names.split()]
            with formatter.section(heading):
                formatter.write_dl(rows)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # --help and --version print while the arguments are parsed.
        with _translate_os_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _translate_os_errors():
            status = super().invoke(ctx)
            sys.stdout.flush()
        return status


@contextmanager
def _translate_os_errors() -> Iterator[None]:
    """Exit with `EXIT_CODE_BROKEN_PIPE` on a closed pipe, and raise other OS errors as
    `DrillError`.
    """
    try:
        yield
    except OSError as error:
        # Flushing the buffered output would fail again when Python exits.
        with suppress(OSError):
            sys.stdout.close()
        # Windows reports a write to a closed pipe as EINVAL.
        is_windows_pipe = IS_WINDOWS and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or (is_windows_pipe and not os.isatty(1)):
            raise click.exceptions.Exit(EXIT_CODE_BROKEN_PIPE) from None
        raise DrillError(f"{error.filename or 'Cannot go on'}: {error.strerror}.") from None


@click.group(
    cls=_RootGroup,
    commands=_LazyCommands(),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@bank_option
@click.version_option(package_name="drill", prog_name="drill")
@click.pass_context
def drill(context: click.Context, banks: BankPaths) -> None:
    """A trainer for statistics. Each question has fresh data, and returns after 1, 3 and 7 days.

    With no command, drill opens the app.
    """
    if context.invoked_subcommand and banks:
        raise click.UsageError("Put --bank after the command's name.")
    if not context.invoked_subcommand:
        context.exit(open_app(banks))


def _set_encodings() -> None:
    """Use UTF-8 for redirected standard streams, whatever the system's legacy code page."""
    streams = {sys.stdin: "replace", sys.stdout: "backslashreplace", sys.stderr: "backslashreplace"}
    for stream, errors in streams.items():
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)


def main() -> None:
    """Run the command in `sys.argv`, and exit with its status."""
    # Starting BLAS threads takes longer than they save on arrays of this size.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _set_encodings()
    if IS_WINDOWS:
        enable_path_expansion(drill)
    try:
        exit_code = drill.main(prog_name="drill", standalone_mode=False, windows_expand_args=False)
    except click.ClickException as error:
        error.show()
        exit_code = error.exit_code
    except DrillError as error:
        print_stderr(error)
        exit_code = 1
    except click.Abort, KeyboardInterrupt:
        exit_code = EXIT_CODE_INTERRUPTED
    sys.exit(exit_code)
