"""`arffkit explore` as a process."""

import os
import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest


def test_a_busy_port_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in cli("explore", "--no-browser", "--port", port, status=2).stderr


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_serves_the_named_file_and_tidies_up(tmp_path, ending):
    (tmp_path / "mine.csv").write_text("a,c\n1,x\n2,y\n")
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    start = "import signal; signal.signal(2, signal.default_int_handler); from arffkit.cli.main import main; main()"
    words = [sys.executable, "-c", start, "explore", tmp_path / "mine.csv", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, env=os.environ | {"TMPDIR": str(temporary)}, **pipes) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            with build_opener(ProxyHandler({})).open(f"{address}classify") as response:
                assert b"mine.csv" in response.read()
            assert list(temporary.rglob("mine.csv"))
        finally:
            process.send_signal(ending)
        said = process.communicate(timeout=60)[1]  # the pipes close only when the workers have ended too
    assert (process.returncode, said.split()[-1]) == (130, "Stopped.")
    assert not list(temporary.iterdir())
