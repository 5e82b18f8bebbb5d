"""The server's commands, and its clients that misbehave."""

import os
import pty
import random
import signal
import socket
import struct
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import pytest

import blockyard
import made
from made import ALL, MESHES, ONE_VALUE
from processes import PATIENCE, Process, wait_until
from support import BLOCKYARD, failure, report, run, stats, triangle, write


def leases():
    return {lease["name"]: lease for lease in report("status")["leases"]}


def used():
    return report("status")["used_bytes"]


def test_without_a_server_commands_work_alone_or_say_that_they_need_one(rotor, tmp_path):
    assert {"used_bytes": 0, "leases": [], "socket": None}.items() <= report("status").items()
    for command in (["load", rotor], ["unload", "rotor"], ["stop"]):
        assert "no server is running; `blockyard serve" in failure(*command)
    named = os.environ | {"BLOCKYARD_SOCKET": str(tmp_path / "nobody")}
    assert failure("stats", rotor, env=named) == f"error: no server is running at {tmp_path / 'nobody'}"


def test_a_detached_server_on_the_default_socket_is_used_until_it_is_stopped(rotor, agent):
    alone, early = stats(rotor), agent()
    early("blockyard.status()")
    started = report("serve", "--detach")
    try:
        assert Path(started["socket"]).parent.stat().st_mode & 0o777 == 0o700
        assert f"already running there, as process {started['pid']}" in failure("serve", "--detach")
        assert report("load", rotor)["read_bytes"] == ALL
        assert stats(rotor) == alone
        assert early("blockyard.status().used_bytes") == ALL
    finally:
        assert report("stop") == {"pid": started["pid"]}
    assert not Path(started["socket"]).exists()


def test_status_shows_what_each_lease_shares_and_would_free(server, rotor, agent):
    assert report("load", "meta.xml", "--values", "p", cwd=rotor.parent)["name"] == "rotor"
    assert report("load", rotor, "--name", "all")["read_bytes"] == ONE_VALUE
    found = leases()
    sizes = [[lease[key] for key in ("bytes", "shared_bytes", "frees_bytes")] for lease in found.values()]
    assert sizes == [[MESHES + ONE_VALUE, MESHES + ONE_VALUE, 0], [ALL, MESHES + ONE_VALUE, ONE_VALUE]]
    expected = {"case": str(rotor), "selection": "values p", "uid": os.getuid(), "pid": None}
    assert expected.items() <= found["rotor"].items()

    client = agent()
    client("q = blockyard.attach('all').block(0, 'wake')['q']")
    assert leases()["all"]["frees_bytes"] == 0
    client("del q")
    assert report("unload", "all", "--values", "q") == {
        "name": "all",
        "bytes": ALL - ONE_VALUE,
        "freed_bytes": ONE_VALUE,
    }
    assert "everything; less (values q)" in run("status").stdout
    assert report("unload", "all", "--steps", "0:last")["bytes"] is None
    assert report("unload", "rotor")["freed_bytes"] == MESHES + ONE_VALUE


def test_names_of_leases(server, rotor):
    assert [report("load", rotor)["name"] for _ in range(2)] == ["rotor", "rotor-2"]
    assert 'already keeps a lease named "rotor"' in failure("load", rotor, "--name", "rotor")
    assert "1 to 255 bytes" in failure("load", rotor, "--name", " ")
    assert 'no lease "rotr"; the nearest names are "rotor"' in failure("unload", "rotr")
    assert 'no value "r"' in failure("unload", "rotor", "--values", "r")
    assert "\x1b" not in run("load", rotor, "--name", "\x1b[2J").stdout + run("status").stdout
    assert len(leases()) == 3


def test_a_series_walks_through_a_small_server_and_errors_are_those_of_a_lone_command(serve, tmp_path):
    rotor = made.rotor(tmp_path / os.fsdecode(b"r\xf6tor"))
    damaged = write(tmp_path, {"damaged.vtu": triangle(p="x")})
    commands = [("stats", rotor, "--values", "r"), ("info", rotor, "--steps", "9"), ("stats", damaged)]
    alone = stats(rotor)["steps"], report("info", rotor)["cost"], [failure(*command) for command in commands]
    serve("--memory", MESHES + ONE_VALUE)
    assert (stats(rotor)["steps"], report("info", rotor)["cost"], [failure(*command) for command in commands]) == alone
    assert "--memory is not used" in run("info", rotor, "--memory", "1GB").stderr


def test_a_stale_socket_is_named_and_replaced(serve):
    serve().end()
    assert "the one that was there has been killed" in failure("status")
    replacement = serve()
    assert report("status")["pid"] == replacement.pid


def test_of_servers_that_start_together_on_a_stale_socket_one_runs(serve, stack):
    serve().end()
    start = lambda: Process([BLOCKYARD, "serve"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)  # noqa: E731
    racers = [stack.enter_context(start()) for _ in range(8)]
    assert [racer.pid for racer in racers if racer.stdout.readline()] == [report("status")["pid"]]


def test_a_deleted_socket_is_made_again_unless_its_folder_is_gone(server):
    path = Path(os.environ["BLOCKYARD_SOCKET"])
    path.unlink()
    wait_until(lambda: run("status").returncode == 0)
    path.parent.rename(path.parent.with_name("moved"))
    path.parent.with_name("moved").joinpath(path.name).unlink()
    assert (server.wait(PATIENCE), "socket has been removed" in server.stderr.read()) == (0, True)


def test_a_file_in_the_sockets_place_stays(tmp_path):
    mine = write(tmp_path, {"notes": "mine"})
    assert "not a socket" in failure("serve", "--socket", mine)
    assert mine.read_text() == "mine"


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_removes_the_socket_however_long_its_path(serve, tmp_path, ending):
    path = tmp_path / ("deep" * 40) / "socket"
    server = serve("--socket", path)
    assert report("status", "--socket", path)["pid"] == server.pid
    server.send_signal(ending)
    assert (server.wait(PATIENCE), list(path.parent.iterdir())) == (0, [])


@pytest.fixture
def dial(server, stack):
    """A bare connection, and the server's greeting."""

    def connect():
        link = stack.enter_context(socket.socket(socket.AF_UNIX))
        link.settimeout(PATIENCE)
        link.connect(os.environ["BLOCKYARD_SOCKET"])
        return link, link.makefile("rb", buffering=0).read(48)

    return connect


def framed(body):
    return struct.pack("<Q", len(body)) + body


def last_words(link):
    words = b""
    with suppress(ConnectionResetError):
        while more := link.recv(4096):
            words += more
    return words.decode(errors="replace")


def test_bad_clients_are_told_why_and_others_go_on(dial, rotor):
    report("load", rotor)
    silent, _ = dial()
    stalled, greeting = dial()
    hello = greeting + framed(bytes(16))
    stalled.sendall(hello + framed(bytes(100))[:50])
    for said, answer in {
        b"GET / HTTP/1.1\r\n\r\n": "is not Blockyard",
        b"blockyard 9.9.9, protocol 77".ljust(48): "is blockyard 9.9.9, protocol 77, and this is blockyard 0.",
        hello + framed(b"\x7f"): "malformed message",
        hello + struct.pack("<Q", 1 << 60): "the limit is 67108864",
    }.items():
        link, _ = dial()
        link.sendall(said)
        assert answer in last_words(link)
        assert used() == ALL
    assert ["sent nothing for 10 seconds" in last_words(link) for link in (silent, stalled)] == [True, True]


def test_random_requests_harm_nothing(dial, server, rotor):
    report("load", rotor)
    chance = random.Random(1)
    stop = 18
    for _ in range(400):
        link, greeting = dial()
        body = bytes([chance.randrange(stop), *chance.choices([0, 0, 1, 1, 2, 97, 255], k=chance.randrange(60))])
        link.sendall(greeting + framed(bytes(16)) + framed(body))
        link.shutdown(socket.SHUT_WR)
        last_words(link)
        link.close()
    assert (list(leases()), used()) == (["rotor"], ALL)
    report("stop")
    assert "panicked" not in server.stderr.read()


def test_a_server_of_another_version_is_named(tmp_path):
    with socket.socket(socket.AF_UNIX) as mock:
        mock.bind(str(tmp_path / "socket"))
        mock.listen()
        thread = threading.Thread(target=lambda: mock.accept()[0].sendall(b"blockyard 9.9.9, protocol 77".ljust(48)))
        thread.start()
        message = failure("status", "--socket", tmp_path / "socket")
        thread.join()
    assert "is blockyard 9.9.9, protocol 77, and this is" in message
    assert f"end process {os.getpid()}" in message


def test_a_long_load_holds_up_nobody_even_in_the_same_case(server, slow, rotor, agent):
    loader = agent()
    loader.start("blockyard.open(slow).load().nbytes", slow=slow)
    wait_until(used)
    assert len(made.holdings(blockyard.open(rotor).load())) == 16
    assert (blockyard.open(slow).load(steps=-1).block(-1, "mesh")["noise"] == made.noise()).all()
    assert loader.is_busy()
    assert loader.result() == made.noise().nbytes * made.SLOW_STEPS


def test_a_client_that_is_stopped_holds_up_nobody_and_can_go_on(server, slow, agent):
    loader = agent()
    loader.start("len(blockyard.open(slow).load(steps=range(8)).steps)", slow=slow)
    wait_until(used)
    loader.send_signal(signal.SIGSTOP)
    assert len(stats(slow, "--steps", "0:7")["steps"]) == 8
    loader.send_signal(signal.SIGCONT)
    assert loader.result() == 8


def test_load_shows_progress_on_a_terminal_and_ctrl_c_undoes_it(server, slow):
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    with (
        Process([BLOCKYARD, "load", slow], stderr=terminal, env=environment) as loader,
        open(screen, "rb", 0) as screen,
    ):
        os.close(terminal)
        shown = b""
        while b"MiB/s" not in shown:
            shown += screen.read(4096)
        loader.send_signal(signal.SIGINT)
        assert loader.wait(PATIENCE) == -signal.SIGINT
    wait_until(lambda: used() == 0)
    assert leases() == {}


def test_stop_during_a_load_says_so(server, slow, agent):
    loader = agent()
    loader.start("blockyard.open(slow).load()", slow=slow)
    wait_until(used)
    report("stop")
    with pytest.raises(blockyard.ServerError, match="has been stopped or killed"):
        loader.result()
    assert server.wait(PATIENCE) == 0
