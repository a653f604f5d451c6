"""Taking a run from the page to the command line."""

import re
import shlex
from pathlib import Path

from tests.explorer.browser import PATIENCE_MS


def last_run(forms, tab="classify"):
    run = forms.state.runs[tab][-1]
    assert run.job.ended.wait(PATIENCE_MS / 1000)
    return run


def saved(response):
    """Keep a download under the name that the browser would give it."""
    name = re.search('filename="?([^"]+)', response.headers["Content-Disposition"])[1]
    Path(name).write_bytes(response.data)
    return name


def repeated(cli, report, *more):
    return cli(*shlex.split(report.command)[1:], *more)
