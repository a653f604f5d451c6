"""The `arffkit` command."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

import arffkit
from arffkit import runtime

COMMANDS = ("split", "eval", "classifiers", "compare", "sweep", "plot", "info", "check", "convert", "explore")
INTERRUPTED = 130


class _Arffkit(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return import_module(f"arffkit.cli.{cmd_name}").command
        from arffkit.errors import did_you_mean

        if not ctx.resilient_parsing:
            ctx.fail(f"No such command {cmd_name!r}.{did_you_mean(cmd_name, COMMANDS)}")
        return None

    def invoke(self, ctx: click.Context) -> Any:
        from arffkit.cli.console import speaking

        try:
            with speaking():
                return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(INTERRUPTED)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Run as a process of its own, which need not collect garbage while it imports, nor tidy up at the end."""
        gc.set_threshold(200_000)
        runtime.own_process = True
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would spin against ours
        if isinstance(sys.stdout, io.TextIOWrapper):  # a report sent to a file must hold any name
            sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
        try:
            return self.main(*args, **kwargs)
        except SystemExit as leaving:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(int(leaving.code or 0))  # also ends threads that Ctrl-C left inside compiled code


@click.group("arffkit", cls=_Arffkit, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(arffkit.__version__)
def main() -> None:
    """Weka's own numbers, from Python, with no Java.

    \b
    Start with:
      arffkit split
      arffkit eval --classifier svm --test wine_test.arff
    """
