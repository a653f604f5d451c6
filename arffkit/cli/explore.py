"""arffkit explore"""

from pathlib import Path

import click


@click.command("explore", short_help="Work in a browser, with the Weka Explorer's tabs.")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free port]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(file: Path | None, port: int, no_browser: bool) -> None:
    """Serve a page on this machine with the Explorer's tabs, and one for experiments. Ctrl-C ends it.

    \b
    Examples:
      arffkit explore
      arffkit explore wine_train.arff
    """
    import signal
    import threading
    import time
    import webbrowser

    from arffkit import runtime
    from arffkit.cli.console import say
    from arffkit.explorer.server import Explorer

    runtime.own_process = False  # Requests run in threads of this process, so none may change it for itself.

    for name in ("SIGTERM", "SIGHUP"):  # Closing the terminal then removes the temporary files, as Ctrl-C does.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with Explorer(port) as explorer:
        for message in explorer.open(file) if file else ():
            say(f"{message.kind.capitalize()}: {message.text}")
        click.echo(explorer.address)
        say("The explorer is at that address. Press Ctrl-C to end it.")
        if not no_browser:
            launch = f"{explorer.root}/{explorer.guard.ticket}"
            threading.Thread(target=webbrowser.open, args=(launch,), daemon=True).start()
        while True:
            time.sleep(3600)
