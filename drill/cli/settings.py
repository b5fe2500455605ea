"""Commands for settings and shell completion."""

import tomllib
lazy import json

import click
lazy from click.shell_completion import get_completion_class

from drill.cli.output import print_stdout
from drill.core.errors import DrillError
from drill.core.paths import Home
lazy from drill.core.settings import SETTING_METADATA, Settings, read_settings, update_settings


@click.command("settings")
@click.argument("name", required=False)
@click.argument("value", nargs=-1)
def manage_settings(name: str | None, value: tuple[str, ...]) -> None:
    """Show the settings and their file, or change one: drill settings minutes 30."""
    home = Home.find()
    if name and value:
        text = " ".join(value)
        default = getattr(Settings, name, "")
        if isinstance(default, tuple) and not text.startswith("["):
            text = f"[{', '.join(text.replace(',', ' ').split())}]"
        try:
            parsed_value = text if isinstance(default, str) else tomllib.loads(f"v = {text}")["v"]
        except ValueError:
            parsed_value = text
        home.create()
        update_settings(home.settings, **{name: parsed_value})
    elif name and name not in SETTING_METADATA:
        raise DrillError(
            f"There is no setting called `{name}`. They are {', '.join(SETTING_METADATA)}."
        )
    settings = read_settings(home.settings)
    print_stdout(f"# {home.settings}")
    for setting_name in [name] if name else SETTING_METADATA:
        value_text = json.dumps(getattr(settings, setting_name), ensure_ascii=False)
        print_stdout(
            f"{f'{setting_name} = {value_text}':26}  # "
            f"{SETTING_METADATA[setting_name]['description']}"
        )


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def print_completion_script(shell: str) -> None:
    """Print the script that completes commands, ids and tags in a shell.

    For bash, add this to ~/.bashrc: eval "$(drill completion bash)"
    """
    completion_class = get_completion_class(shell)
    assert completion_class is not None
    print_stdout(
        completion_class(
            click.get_current_context().find_root().command, {}, "drill", "_DRILL_COMPLETE"
        ).source()
    )
