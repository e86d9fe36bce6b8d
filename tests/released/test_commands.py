"""The release's commands, flags, exit statuses, JSON keys and CSV columns."""

import csv
import json
import shlex
from pathlib import Path

import pytest

from tests.released.using import command, losses, missing_keys, read_json, stored

FLAGS = stored("flags")
CALLS = stored("calls")


def rows(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_takes_every_flag(name):
    """`--help` acts once the line is parsed, so no browser opens and no cluster is called."""
    for flag in FLAGS[name]:
        result = command(name, *flag.split(), "--help")
        assert result.exit_code == 0, result.output
        assert "Usage:" in result.stdout
    assert command(name, "--no-such-flag", "--help").exit_code == 2


@pytest.mark.sampled
@pytest.mark.parametrize("line", CALLS, ids=lambda line: line[:90])
def test_a_call_does_what_it_did(line, copies):
    call = CALLS[line]
    result = command(*shlex.split(line), typed=call.get("typed"))
    assert result.exit_code == call["status"], result.output
    if "keys" in call:
        data = json.loads(result.stdout)
        assert missing_keys(call["keys"], data) == []
        assert losses(call["values"], data) == []
    for name in call.get("writes", []):
        assert Path(name).stat().st_size
    for name, wanted in call.get("records", {}).items():
        assert losses(wanted, read_json(name)) == []
    for name, wanted in call.get("tables", {}).items():
        assert losses(wanted, rows(name)) == []
