"""Stands between a server and PostgreSQL, so that a test can take the database away and give it back."""

import socket
import threading
from contextlib import suppress

import httpx


class Relay:
    def __init__(self, database_url):
        url = httpx.URL(database_url)
        self.database = url.host, url.port or 5432
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = str(url.copy_with(host="127.0.0.1", port=self.listener.getsockname()[1]))
        self.ends, self.is_open = [], True
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.is_open = False
        while self.ends:
            with suppress(OSError), self.ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.is_open = True

    def close(self):
        self.ends.append(self.listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                if not self.is_open:
                    near.close()
                    continue
                far = socket.create_connection(self.database)
                self.ends += [near, far]
                for pair in ((near, far), (far, near)):
                    threading.Thread(target=_pass_on, args=pair, daemon=True).start()


def _pass_on(source, target):
    with suppress(OSError):
        while chunk := source.recv(65536):
            target.sendall(chunk)
