"""A real server on a loopback port, and a client for it."""

import threading
from contextlib import contextmanager

import httpx

from rulelang.browser import server
from rulelang.browser.store import Keeper
from rulelang.browser.table import Presets, Table
from rulelang.play.game import load

LOOPBACK = "127.0.0.1"


class Served:
    def __init__(self, table, address, client, thread):
        self.table = table
        self.address = address
        self.client = client
        self.thread = thread
        """It ends by itself soon after the table closes."""
        self.key = table.keeper.notes.host_key
        self.link = f"{address}#{self.key}"

    @property
    def state(self):
        with self.table.lock:
            return self.table.session.match.state.copy()

    def get(self, route, key=None, **query):
        return self.client.get(f"/api/{route}", params=query, headers=self.headers(key))

    def post(self, route, key=None, **body):
        return self.client.post(f"/api/{route}", json=body, headers=self.headers(key))

    def headers(self, key=None):
        return {"Authorization": f"Bearer {key or self.key}"}

    def start(self, *seats, **options):
        response = self.post("start", seats=seats, options=options)
        assert response.status_code == 200, response.text
        return response.json()

    def play(self, move, key=None):
        return self.post("move", key, moment=self.table.moment, move=move)

    def wait_for(self, test):
        """The host's first snapshot that passes the test."""
        snapshot = self.get("table").json()
        for _ in range(50):
            if test(snapshot):
                return snapshot
            response = self.get("table", after=snapshot["stamp"])
            snapshot = response.json() if response.status_code == 200 else snapshot
        raise AssertionError("The table never got there.")


@contextmanager
def serving(name, folder, seed=1, port=0, pace=0):
    game = load(name)
    table = Table(game, Keeper(folder, game.recipe.name), Presets(seed=seed, pace=pace))
    listener = server.listen(LOOPBACK, port)
    address = server.address_of(LOOPBACK, listener)
    running = server.server_for(table, LOOPBACK, listener)
    thread = threading.Thread(target=running.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        with httpx.Client(base_url=address, trust_env=False, verify=False, timeout=60) as client:
            yield Served(table, address, client, thread)
    finally:
        running.should_exit = True
        table.close()
