"""Sentences for the server's tests."""

LOGS = "Audit logs are kept for 90 days."
HANDBOOK = f"# Logging\n\n{LOGS}\n"
TWENTY = "The rollback window is 20 minutes."
THIRTY = "The rollback window is 30 minutes."


def disagree(api):
    api.write("decisions", text=TWENTY, session="a")
    api.write("decisions", text=THIRTY, session="b")
    (conflict,) = api.read("conflicts")["items"]
    return conflict


def quotes(ws):
    return sorted(claim.quote for claim in ws.claims())


def states(ws):
    return {claim.id: (claim.quote, claim.state, claim.held) for claim in ws.claims()}


def event_ids(checkout):
    return sorted(entry.event.id for entry in checkout.store.log.entries())
