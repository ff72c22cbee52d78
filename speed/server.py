"""The team server on loopback: requests a second, tail latency, and how soon a conflict is heard.

python -m speed.server, with PostgreSQL and pgvector on PATH.
"""

import argparse
import http.client
import json
import os
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles

from inforce import home
from inforce.hosting import Host
from inforce.store.roles import Role
from speed.project import Project
from speed.timing import duration
from tests import load
from tests.postgres import Cluster
from tests.serving import Api, Laptop, in_home, server_process

CLIENTS, WARM_UP, MOST_REQUESTS, MOST_SECONDS = 32, 8, 3000, 10
LONGEST_ROUND, LONGEST_WAIT = 20, 300
DISPUTED = [
    *("rollback window", "session timeout", "cache lifetime", "standup length", "deploy freeze", "invoice delay"),
    *("backup interval", "retry delay", "password expiry", "build budget", "alert snooze"),
]


def under_load(replicas, token, requests):
    """Each client sends its next request as soon as it has an answer."""
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    queue, began = iter(requests[:MOST_REQUESTS]), time.perf_counter()

    def client(number):
        laps = []
        address = replicas[number % len(replicas)].url.removeprefix("http://")
        with closing(http.client.HTTPConnection(address, timeout=LONGEST_WAIT)) as connection:
            while (sent := time.perf_counter()) < began + MOST_SECONDS and (request := next(queue, None)):
                path, body = request
                connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
                answer = connection.getresponse()
                content = answer.read()
                if answer.status != 200:
                    raise RuntimeError(f"{path} answered {answer.status}: {content}")
                laps.append(time.perf_counter() - sent)
        return laps

    with ThreadPoolExecutor(CLIENTS) as pool:
        laps = [lap for each in pool.map(client, range(CLIENTS)) for lap in each]
    rate, tail = len(laps) / (time.perf_counter() - began), quantiles(laps, n=100, method="inclusive")[-1]
    return f"{rate:.0f} | {duration(median(laps))} | {duration(tail)}"


def throughput(replicas, workspace, token, notes, size):
    base = f"/v1/workspaces/{workspace}"
    with Api(replicas[0].url, workspace, token) as api:
        documents = [{"path": note.name, "text": note.read_text("utf-8")} for note in sorted(notes.iterdir())]
        api.post("ingest", json={"documents": documents}, timeout=LONGEST_WAIT).raise_for_status()
        head = api.read("events")["head"]
    questions = [(f"{base}/ask", {"question": text}) for text, _ in load.questions(size, count=min(size, 1000))]
    print("| Request | Replicas | A second | Median | 99th percentile |\n|---|---|---|---|---|")
    for work, requests in [
        ("A laptop's poll", lambda _: [(f"{base}/events?after={head}", None)] * MOST_REQUESTS),
        ("Ask", lambda _: questions),
        ("Decide", lambda seed: [(f"{base}/decisions", {"text": text}) for text in load.statements(500, seed)]),
    ]:
        for count in (1, 2):
            under_load(replicas[:count], token, requests(10 + count)[:WARM_UP])
            print(f"| {work} | {count} | {under_load(replicas[:count], token, requests(count))} |", flush=True)


def time_to_hear(laptops):
    """From the second session's prompt until the hooks of both sessions have named the other's value."""

    def prompt(laptop, session, text):
        with in_home(laptop.home):
            return projects[laptop].prompt(text, session).output

    projects, laps = {}, []
    with ExitStack() as stack:
        for laptop in laptops:
            with in_home(laptop.home):
                projects[laptop] = Project(laptop.root)
            stack.callback(stop_worker, laptop, projects[laptop])
        for subject in DISPUTED:
            text = f"We decided that the {subject} is {{}} minutes."
            sessions = {laptop: uuid.uuid4().hex for laptop in laptops}
            awaited = dict(zip(laptops, (f"{subject} is 16", f"{subject} is 43"), strict=True))
            prompt(laptops[0], sessions[laptops[0]], text.format(43))
            began, saying = time.perf_counter(), {laptops[1]: text.format(16)}
            while awaited:
                if time.perf_counter() > began + LONGEST_ROUND:
                    raise RuntimeError(f"No word of the conflict on: {text}")
                for laptop in reversed(list(awaited)):
                    heard = prompt(laptop, sessions[laptop], saying.pop(laptop, "Go on."))
                    if awaited[laptop] in heard and "On hold" in heard:
                        del awaited[laptop]
                time.sleep(0.05)
            laps.append(time.perf_counter() - began)
    warm = laps[1:]
    print(f"\nBoth sessions hear of a conflict: median {duration(median(warm))}, slowest {duration(max(warm))}")


def stop_worker(laptop, project):
    with in_home(laptop.home):
        project.stop_worker()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=2000, help="how many decisions are stored")
    parser.add_argument("--only", choices=["load", "conflict"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        os.environ["INFORCE_HOME"] = str(Path(scratch, "home"))
        cluster = Cluster(fsync=True)
        stack.callback(cluster.remove)
        url = cluster.new_database()
        workspaces = stack.enter_context(closing(Host(url)))
        replicas = [stack.enter_context(server_process(scratch, "--database", url, "--rate", "0")) for _ in range(2)]

        def workspace_with_tokens(name, decisions):
            root = Project(Path(scratch, name), decisions).root
            served = workspaces.ensure(home.workspace_id(str(root)))
            return root, served.id, [served.tokens.create(who, Role.WRITER) for who in ("first", "second")]

        if options.only != "conflict":
            root, workspace, tokens = workspace_with_tokens("load", options.size)
            throughput(replicas, workspace, tokens[0], root / "notes", options.size)
        if options.only != "load":
            root, _, tokens = workspace_with_tokens("conflict", 0)
            laptops = [Laptop(Path(scratch, f"laptop{number}"), root) for number in range(2)]
            for laptop, replica, token in zip(laptops, replicas, tokens, strict=True):
                laptop.join(replica.url, token)
            time_to_hear(laptops)


if __name__ == "__main__":
    main()
