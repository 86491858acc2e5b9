"""Calling the app in this process, and looking into its store."""

from typing import get_args
from urllib.parse import quote

from asknext_api import Config, create_app
from asknext_api.stores.base import Kind, get, page, tail

PRINTER = {
    "title": "Printer",
    "questions": [
        {"id": "light", "text": "Is a light blinking?", "likelihood": {"jam": 0.9, "offline": 0.2}},
        {"id": "others", "text": "Can others print?", "likelihood": {"jam": 0.3, "offline": 0.6}},
        {"id": "noise", "text": "Does it grind?", "likelihood": {"jam": 0.7, "offline": 0.1}},
    ],
    "hypotheses": [{"id": "jam"}, {"id": "offline"}],
}


def plain_pool(size, **fields):
    """Questions q0, q1, … in three topics."""
    questions = [
        {"id": f"q{n}", "text": f"Question {n}?", "topic": f"t{n % 3}", "p_yes": 0.2 + n % 7 / 10}
        for n in range(size)
    ]
    return {"questions": questions, **fields}


def segment(name):
    return quote(name, safe="")


def suggested(session):
    return [each["question"] for each in session["suggestions"]]


def probabilities(session):
    return {each["id"]: each["probability"] for each in session["hypotheses"]}


def beliefs(api, pool, **answers):
    """Each cause's probability, for an onlooker who gives these answers."""
    return probabilities(
        api.post("/v1/sessions?limit=100", {"user": "onlooker", "pool": pool, "answers": answers})
    )


def contents(store):
    """All that a store holds, by tag and key."""
    readers = {"value": get, "index": lambda key: page(key, "", 10**6), "log": tail}
    return {
        (tag, key): store.run(tag, [readers[kind](key)])[0]
        for kind in get_args(Kind)
        for tag, key in store.keys(kind)
    }


class Api:
    """One worker. A call returns the reply's JSON, and fails unless it has the `status` given, or any 2xx."""

    def __init__(self, store, token=None, **config):
        self.app = create_app(store, token, Config(**config))
        self.db = self.app.extensions["asknext"]
        self.store, self.token = self.db.store, token

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.store.close()

    def send(self, method, path, body=None, token=..., headers=(), **options):
        token = self.token if token is ... else token
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        options |= {} if body is None else {"json": body}
        return self.app.test_client().open(path, method=method, headers=headers, buffered=True, **options)

    def call(self, method, path, body=None, status=None, **options):
        reply = self.send(method, path, body, **options)
        assert reply.status_code in ([status] if status else range(200, 300)), reply.text
        return reply.json if reply.data else None

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def put(self, path, body=None, **options):
        return self.call("PUT", path, body, **options)

    def post(self, path, body=None, **options):
        return self.call("POST", path, body, **options)

    def patch(self, path, body, **options):
        return self.call("PATCH", path, body, **options)

    def delete(self, path, **options):
        return self.call("DELETE", path, **options)

    def start(self, user="ana", pool="p", **choices):
        """The path of a new session."""
        session = self.post("/v1/sessions", {"user": user, "pool": pool, **choices})
        return f"/v1/sessions/{segment(session['id'])}"

    def turn(self, session, question, answer="yes", useful=True, **fields):
        return self.put(
            f"{session}/turns/{segment(question)}", {"answer": answer, "useful": useful, **fields}
        )

    def counts(self, pool="/v1/pools/p"):
        """Times asked, rated and found useful, for each question that has been asked."""
        rows = self.get(f"{pool}/report")["questions"]
        counts = {row["question"]: (row["asked"], row["rated"], row["useful"]) for row in rows}
        return {question: count for question, count in counts.items() if any(count)}
