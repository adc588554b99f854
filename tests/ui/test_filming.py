"""What the films of a Play hold, and what their requests may ask."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.requests import Request

import explorer as ex
from explorer.ui.exporting import routes
from explorer.ui.exporting.filming import Order, filmed, plays_among, readouts_among
from explorer.ui.offline.headless import HeadlessPage
from explorer.ui.runtime import jobs
from explorer.ui.runtime.delivery import Delivery, follow_delivery, start_delivery
from explorer.ui.runtime.session import Frame

REGULAR = {"a": "0.8,0.7,0.9", "b": "0.2,0.3,0.25", "t": "0.4"}
APPROACH = REGULAR | {"tab": "approach", "view": "slope"}


def frames_of(order):
    *steps, last = filmed(order, "storyboard")
    shares = [step.share for step in steps]
    assert shares == sorted(shares) and len({*shares}) > 20 and not any(s.content for s in steps)
    return [[layer["figure"] for layer in frame] for frame in json.loads(last.content)["frames"]]


def awaited(coroutine):
    """In a thread, as the browser's tests leave an event loop running in this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


def words(backdrop):
    return " ".join(own["text"] for own in backdrop["layout"]["annotations"]).replace("<br>", " ")


@pytest.mark.parametrize(
    ("page", "query", "plays", "readouts"),
    [
        ("explore", {}, ["size"], ("sentence",)),
        ("explore", APPROACH, ["size", "distance"], ("sentence",)),
        ("selection", {}, ["size"], ("verdict",)),
        ("coin", {"tab": "class"}, ["size"], ("result",)),
        ("coin", {}, [], ("result",)),
    ],
)
def test_a_page_gives_away_its_plays_and_its_verdict(page, query, plays, readouts):
    drawn = HeadlessPage(page, query, Frame(), ()).first.values()
    assert list(plays_among(drawn)) == plays and readouts_among(drawn) == readouts


def test_the_approach_runs_from_the_truth_to_the_target_wherever_the_slider_stands():
    query = tuple((APPROACH | {"left": "0.01"}).items())
    camera, charts = ("zero-set", 90, 0), ("zero-set", "evidence")
    frames = frames_of(Order("explore", query, camera, "distance", charts, ("sentence",)))
    assert len(frames) == 26
    assert "target: 0.4<" in words(frames[0][0]) and "a = (0.8, 0.7, 0.9)" in words(frames[0][0])
    assert "target: 0<" in words(frames[-1][0]) and "λ = 5/2" in words(frames[-1][0])
    target = ex.NaiveBayes([0.8, 0.46, 0.9], [0.2, 0.46, 0.25], 0.4)
    (curve,) = (trace for trace in frames[-1][2]["data"] if trace.get("name") == "Computed")
    assert curve["y"] == pytest.approx(ex.evidence(target).effective_penalty, rel=1e-6)
    for _, left, right in frames:
        assert left["layout"]["scene"]["camera"]["eye"]["z"] == 0
        assert right["layout"]["height"] == frames[0][2]["layout"]["height"]


def test_two_films_can_take_turns_in_one_worker():
    orders = [Order("coin", (("tab", tab),), None, "size", (tab,), ()) for tab in ("peak", "ridge")]
    *_, together = zip(*(filmed(order, "storyboard") for order in orders))
    assert list(together) == [list(filmed(order, "storyboard"))[-1] for order in orders]


def test_a_request_needs_a_ticket_and_a_modest_size():
    def status(ticket, chunk):
        async def receive():
            return {"type": "http.request", "body": chunk, "more_body": True}

        scope = {"type": "http", "method": "POST", "path_params": {"ticket": ticket, "kind": "gif"}}
        return routes.FILM_ROUTES[0].endpoint(Request(scope, receive))

    ticket = routes.ticket_for(Order("coin", (), None, "size", (), ()))
    assert awaited(status("unknown", b"")).status_code == 404
    assert awaited(status(ticket, bytes(10**7))).status_code == 413


def test_a_job_is_followed_to_its_content_or_its_error_or_is_stopped(monkeypatch):
    submitted = []
    monkeypatch.setattr(jobs.LONG, "submit", submitted.append)
    names = [json.loads(start_delivery(iter, ()).body)["name"] for _ in range(3)]
    good, bad, stopped = submitted

    def ask(place, method="POST"):
        scope = {"type": "http", "method": method, "path_params": {"name": names[place]}}
        return json.loads(awaited(follow_delivery(Request(scope))).body or "null")

    good.value = Delivery(0.5)
    assert ask(0) == {"share": 0.5}
    good.value, bad.error = Delivery(1, "file"), "No."
    good.finished.set()
    bad.finished.set()
    assert ask(0)["content"] == "file" and "given up" in ask(0)["error"]
    assert ask(1) == {"error": "No."} and stopped.wanted
    ask(2, "DELETE")
    assert not stopped.wanted
