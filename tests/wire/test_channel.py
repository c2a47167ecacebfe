"""The same promises hold for a Unix socket and for a Windows pipe."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from dsh_memory.base.channel import LineReader, Listener, connect
from dsh_memory.base.limits import MIB

WAIT_S = 60


@pytest.fixture
def listener(paths):
    with closing(Listener(paths.socket)) as made:
        yield made


@pytest.fixture
def ends(paths, listener):
    with closing(connect(paths.socket, WAIT_S)) as client, closing(listener.accept()) as server:
        yield client, server


def test_lines_arrive_whole_however_they_are_sent(ends):
    client, server = ends
    reader, long_line = LineReader(server), b"x" * 3 * MIB
    with ThreadPoolExecutor(1) as sender:
        sender.map(client.sendall, (b"one\ntw", b"o\n", long_line + b"\n"))
        assert [reader.read() for _ in range(3)] == [b"one", b"two", long_line]


def test_a_hung_engine_holds_up_neither_reading_nor_writing(ends):
    client, _ = ends
    client.settimeout(0.05)
    with pytest.raises(TimeoutError):
        client.recv(1)
    with pytest.raises(TimeoutError):
        client.sendall(b"x" * 16 * MIB)


def test_a_shutdown_ends_a_waiting_read_and_lets_the_answer_out(ends):
    client, server = ends
    with ThreadPoolExecutor(1) as reader:
        line = reader.submit(LineReader(server).read)
        server.shutdown(socket.SHUT_RD)
        assert line.result(WAIT_S) is None
    server.sendall(b"last\n")
    assert LineReader(client).read() == b"last"


def test_a_new_writer_listens_while_a_client_of_the_last_one_lingers(paths):
    last = Listener(paths.socket)
    with closing(connect(paths.socket, WAIT_S)) as lingering:
        last.accept().close()
        last.close()
        with pytest.raises(OSError):
            connect(paths.socket, 0.05)

        with closing(Listener(paths.socket)):
            connect(paths.socket, WAIT_S).close()
        assert LineReader(lingering).read() is None
