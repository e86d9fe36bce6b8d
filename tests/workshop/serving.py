"""A real workshop on a loopback port, and a client for it."""

import threading
import time
from contextlib import contextmanager

import httpx

from rulelang.browser import server
from rulelang.workshop.app import create_app
from rulelang.workshop.workshop import Workshop

LOOPBACK = "127.0.0.1"

# Players take one or two biscuits, and whoever has most wins.
BISCUITS = """\
game "Biscuits"
players 2
option batch = 6 in 1 to 20 "How many are baked."
define most_held = 4

piece Biscuit:
    | name   | copies | taste |
    | plain  | 5      | 1     |
    | ginger | 3      | 2     |  # Our favourite.

zone plate: face up, holds Biscuit
zone napkin for each player: face up, holds Biscuit
track joy for each player: 0

setup:
    move batch Biscuit from supply to plate

turn:
    player takes nibble or wait

action nibble(biscuit in plate):
    require polite: count(player.napkin) < most_held else "Leave some for the others."
    move biscuit to player.napkin
    add biscuit.taste to player.joy

action wait:
    say "{player} waits politely."

ending crumbs when plate is empty or turn_number is 20: highest joy wins, ties share
help nibble: "Take one, and enjoy it."
"""
OURS = 'variant "Ours" of "biscuits.rules"\n\n# Granny\'s way.\n'


class Served:
    def __init__(self, workshop, address, client):
        self.workshop, self.address, self.client = workshop, address, client
        self.link = f"{address}workshop#{workshop.key}"

    def post(self, route, key=None, **body):
        headers = {"Authorization": f"Bearer {key or self.workshop.key}"}
        return self.client.post(f"/api/workshop/{route}", json=body, headers=headers)

    def ask(self, route, **body):
        response = self.post(route, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def save(self, text):
        return self.ask("save", text=text, version=self.ask("state")["version"])

    def at_table(self, route, key=None, **body):
        headers = {"Authorization": f"Bearer {key or self.workshop.table.keeper.notes.host_key}"}
        return self.client.request(
            "POST" if body else "GET", f"/api/{route}", json=body, headers=headers
        )

    def move(self, *moves):
        for move in moves:
            assert (
                self.at_table("move", moment=self.workshop.table.moment, move=move).status_code
                == 200
            )

    def people_play(self):
        self.ask("play", from_here=False)
        assert self.at_table("start", seats=["human", "human"], options={}).status_code == 200

    def result(self, job):
        return until(lambda: (found := self.ask("state")["jobs"][job])["result"] and found)


def until(test):
    deadline = time.monotonic() + 60
    while not (found := test()):
        assert time.monotonic() < deadline, "It never came to that."
        time.sleep(0.03)
    return found


@contextmanager
def serving(file, keep):
    workshop = Workshop(file, keep, seed=1, pace=0)
    listener = server.listen(LOOPBACK, 0)
    address = server.address_of(LOOPBACK, listener)
    running = server.server_of(create_app(workshop, LOOPBACK), listener)
    thread = threading.Thread(target=running.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        with httpx.Client(base_url=address, trust_env=False, verify=False, timeout=60) as client:
            yield Served(workshop, address, client)
    finally:
        workshop.close()
        running.should_exit = True
