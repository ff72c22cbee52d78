import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count

import pytest

from inforce import InforceError
from inforce.server.slack_webhook import Webhook
from tests.server.sample import TWENTY, disagree
from tests.serving import eventually

pytestmark = pytest.mark.usefixtures("no_models")


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.status == 200:
            self.server.texts.append(body["text"])
        self.server.calls += 1
        self.send_response(self.server.status)
        if self.server.status == 429:
            self.send_header("Retry-After", self.server.wait)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def channel():
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.texts, server.status, server.url = [], 200, f"http://127.0.0.1:{server.server_port}/secret"
        server.calls, server.wait = 0, "30"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_running_server_announces_a_conflict_as_plain_text(channel, serve):
    api = serve(webhook=channel.url, urls=("https://inforce.example",)).api()
    api.write("decisions", text=TWENTY, session="<!channel> @here")
    api.write("decisions", text=TWENTY.replace("20", "45"), session="b")
    (text,) = eventually(lambda: channel.texts)
    assert TWENTY in text and "45 minutes" in text and "https://inforce.example" in text
    assert "<" not in text and "@here" not in text


def test_each_new_conflict_is_announced_once_across_replicas_and_outages(database_url, channel, serve):
    server = serve(database=database_url)
    api = server.api()
    disagree(api)
    first, second = (Webhook(channel.url, server.host, None, count().__next__) for _ in range(2))
    for session, days in (("a", 30), ("b", 60)):
        api.write("decisions", text=f"Audit logs are kept for {days} days.", session=session)
    channel.status = 503
    with pytest.raises(InforceError) as failure:
        first.announce_new()
    assert "secret" not in str(failure.value)
    channel.status = 200
    second.announce_new()
    api.write("decisions", text="Audit logs are kept for 60 days.", session="c")
    first.announce_new()
    (text,) = channel.texts
    assert "Audit logs" in text


def test_one_message_goes_each_second_a_wait_is_honoured_and_a_final_refusal_is_not_repeated(channel, serve):
    server, now = serve(), [0]
    webhook, api = Webhook(channel.url, server.host, None, lambda: now[0]), server.api()
    disagree(api)
    for subject in ("Audit logs are kept for", "Passwords expire after"):
        for days in (30, 60):
            api.write("decisions", text=f"{subject} {days} days.", session=f"{subject} {days}")
    for now[0], channel.status, calls in [(0, 200, 1), (0.5, 200, 1), (1, 429, 2), (30, 200, 2), (31, 410, 3)]:
        with suppress(InforceError):
            webhook.announce_new()
        assert channel.calls == calls
    for now[0], channel.status in [(40, 200), (50, 200)]:
        webhook.announce_new()
    assert (channel.calls, len(channel.texts)) == (4, 2)


@pytest.mark.parametrize(
    ("status", "wait", "calls"),
    [(302, "", 1), (401, "", 1), (408, "", 3), (429, "15.5", 2), (429, "Fri, 01 Jan 2100 00:00:00 GMT", 1)],
)
def test_other_refusals_and_other_forms_of_wait(channel, serve, status, wait, calls):
    server, now = serve(), [0]
    webhook = Webhook(channel.url, server.host, None, lambda: now[0])
    disagree(server.api())
    channel.status, channel.wait = status, wait
    for now[0] in (0, 10, 20):
        with suppress(InforceError):
            webhook.announce_new()
    assert channel.calls == calls
