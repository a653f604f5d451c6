"""The `arffkit` command."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

import arffkit
from arffkit import runtime
from arffkit.cli.console import prepare_streams, reporting_messages
from arffkit.cli.options import check_repeated_options
from arffkit.errors import did_you_mean

COMMANDS = (
    "split",
    "sample",
    "eval",
    "train",
    "predict",
    "classifiers",
    "schemes",
    "compare",
    "sweep",
    "cluster",
    "associate",
    "plot",
    "info",
    "check",
    "convert",
    "filter",
    "select",
    "replay",
    "explore",
)
INTERRUPTED = 130


class _Arffkit(click.Group):
    """Loads only the command that is run, from the module of its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return import_module(f"arffkit.cli.{cmd_name}").command
        if not ctx.resilient_parsing:
            ctx.fail(f"No such command {cmd_name!r}.{did_you_mean(cmd_name, COMMANDS)}")
        return None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        name, command, words = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            check_repeated_options(command, words)
        return name, command, words

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with reporting_messages():
                return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(INTERRUPTED)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Run as a process of its own, which need not collect garbage while it imports, nor tidy up at the end."""
        gc.set_threshold(200_000)
        runtime.own_process = True
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads would take processor time from ours.
        prepare_streams()
        try:
            # On Windows, click would expand wildcards and variables even in quotes, and so read another file.
            return self.main(*args, windows_expand_args=False, **kwargs)
        except SystemExit as leaving:
            for stream in (sys.stdout, sys.stderr):
                with suppress(OSError, click.ClickException):  # click.echo flushes, so this failure is not new.
                    stream.flush()
            os._exit(int(leaving.code or 0))  # This also ends threads that Ctrl-C left inside compiled code.


@click.group("arffkit", cls=_Arffkit, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(arffkit.__version__)
def main() -> None:
    """Weka's own numbers, from Python, with no Java.

    \b
    Start with:
      arffkit split
      arffkit eval --classifier svm --test wine_test.arff
    """
