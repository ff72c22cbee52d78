def counts(summary, measure):
    return {row: (estimate["count"], estimate["of"]) for row, estimate in summary["measures"][measure].items()}


def outcomes(summary):
    return {record["tags"]["arm"]: record["outcome"] for record in summary["records"]}


def said(request):
    return "\n".join(message["content"] for message in request["messages"])
