import contextlib
import json
import random
import select
import socket
import threading
import time
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
PATIENCE_S = 60


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def summary_of(process):
    out, log = process.communicate(timeout=PATIENCE_S)
    assert process.returncode == 0, log
    return json.loads(out)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def descendants(pid):
    files = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for file in files for child in file.read_text().split()]
    return children + [each for child in children for each in descendants(child)]


@contextlib.contextmanager
def proxy(world, meddle):
    """A loopback address for the world, where each datagram becomes the list `meddle(datagram, to)`."""
    host, port = world.rsplit(":", 1)
    ends = {"world": (host, int(port))}
    done = threading.Event()

    def relay():
        while not done.is_set():
            if select.select([middle], [], [], 0.02)[0]:
                datagram, sender = middle.recvfrom(2048)
                if sender != ends["world"]:
                    ends["brain"] = sender
                to = "brain" if sender == ends["world"] else "world"
                for each in meddle(datagram, to):
                    middle.sendto(each, ends[to])

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as middle:
        middle.bind(("127.0.0.1", 0))
        thread = threading.Thread(target=relay)
        thread.start()
        try:
            yield "127.0.0.1:%d" % middle.getsockname()[1]
        finally:
            done.set()
            thread.join()


def bad_network(seed):
    """Loses a quarter, doubles a quarter, and brings a quarter back later, out of order."""
    dice = random.Random(seed)
    past = {"world": [], "brain": []}

    def meddle(datagram, to):
        past[to].append(datagram)
        roll = dice.randrange(4)
        return [[], [datagram] * 2, [dice.choice(past[to][-30:]), datagram], [datagram]][roll]

    return meddle
