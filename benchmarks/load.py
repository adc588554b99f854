"""A class on one server: python -m benchmarks.load [--sessions 60] [--seconds 600] [--long-job]

Starts the app on this machine. Each session speaks the browser's protocol, sets one of Explore's
sliders to a fresh value every 5 s, and waits for the finished page. First, one session alone
measures what a drag costs.

With --crowd, a bystander works beside thirty maps, and then beside three heavy polynomials.
"""

import argparse
import asyncio
import json
import random
import time
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.browser.driver import served

SLIDERS = ("a1", "a2", "a3", "b1", "b2", "b3", "t")
LONG_JOB = "tab=map&a=" + ",".join(["0.7"] * 10) + "&b=" + ",".join(["0.4"] * 10)
HEAVY = "(a*b+c*d+e*f-{}*g*h)^2+(a*c-b*d+i*j)^2+(a*b*c+d*e*f)^2+(g*i+h*j+k*l)^4"
PERIOD = 5


class Visitor:
    def __init__(self, url, socket, query="", page="explore"):
        self.url, self.socket, self.query, self.page = url, socket, query, page
        self.pulse, self.serial, self.received_bytes = None, 0, 0

    async def finished_page(self, inputs=(), dragging=False):
        while ticket := await self.run(inputs, dragging):
            inputs = ()
            while not await self.has_news(ticket):
                pass

    async def has_news(self, ticket):
        address = urlsplit(self.url)
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        writer.write(f"GET /explorer-news/{ticket} HTTP/1.0\r\n\r\n".encode())
        reply = await reader.read()
        writer.close()
        return json.loads(reply.partition(b"\r\n\r\n")[2])["news"]

    async def run(self, inputs=(), dragging=False):
        """One run of the page. Returns the ticket for its jobs, if any are still under way."""
        request = BackMsg()
        request.rerun_script.query_string = self.query
        request.rerun_script.page_name = "" if self.page == "explore" else self.page
        if self.pulse:
            self.serial += 1
            numbered = [[self.serial, self.page, *entry] for entry in inputs]
            message = {"serial": self.serial, "inputs": numbered, "dragging": dragging}
            widgets = request.rerun_script.widget_states.widgets
            widgets.add(id=self.pulse, json_value=json.dumps({"message": message}))
        await self.socket.send(request.SerializeToString())
        state = None
        while True:
            async with asyncio.timeout(60):  # `wait_for` can swallow a cancellation
                data = await self.socket.recv()
            self.received_bytes += len(data)
            reply = ForwardMsg.FromString(data)
            element = reply.delta.new_element
            assert not element.HasField("exception") and 'role="alert"' not in element.html.body
            if element.bidi_component.id.endswith("pulse"):
                self.pulse, state = (
                    element.bidi_component.id,
                    json.loads(element.bidi_component.json),
                )
            if reply.HasField("page_info_changed"):
                self.query = reply.page_info_changed.query_string
            if reply.HasField("script_finished"):
                assert state["received"] == self.serial
                return state["ticket"]


def join(url):
    address = url.replace("http", "ws") + "_stcore/stream"
    return connect(address, subprotocols=["streamlit"], max_size=None, proxy=None, compression=None)


def fresh_value(rng):
    return [["truth", rng.choice(SLIDERS), rng.uniform(0.01, 0.99)]]


def cpu_seconds(process):
    return sum(sum(member.cpu_times()[:2]) for member in [process, *process.children()])


def megabytes(process):
    """Of the server with its workers: all resident sizes added, and with shared pages once."""
    sizes = [member.memory_full_info() for member in [process, *process.children()]]
    return [round(sum(getattr(own, kind) for own in sizes) / 1e6) for kind in ("rss", "pss")]


async def drag(url, process, dragging):
    async with join(url) as socket:
        visitor, rng, count = Visitor(url, socket), random.Random(dragging), 100
        await visitor.finished_page()
        before, start, visitor.received_bytes = cpu_seconds(process), time.monotonic(), 0
        for _ in range(count):  # a2 keeps the truth at type 1, whose picture is the heaviest
            await visitor.finished_page([["truth", "a2", rng.uniform(0.01, 0.99)]], dragging)
        cpu, size = (cpu_seconds(process) - before) / count, visitor.received_bytes / count
        wait, name = (time.monotonic() - start) / count, "drag" if dragging else "release"
        print(f"{name}: {1e3 * cpu:.0f} ms CPU, {1e3 * wait:.0f} ms wait, {size / 1e3:.0f} KB")


async def student(url, seed, end, waits):
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, PERIOD))
    async with join(url) as socket:
        visitor = Visitor(url, socket)
        await visitor.finished_page()
        due = time.monotonic() + PERIOD
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            await visitor.finished_page(fresh_value(rng))
            waits.append(time.monotonic() - due)
            due += PERIOD


async def researcher(url, end):
    async with join(url) as socket:
        with suppress(TimeoutError):
            page = Visitor(url, socket, LONG_JOB).finished_page()
            await asyncio.wait_for(page, end - time.monotonic())


async def watch(process, end):
    memory = []
    while time.monotonic() < end:
        await asyncio.sleep(5)
        memory.append(megabytes(process))
    fifths = [part.max(axis=0).tolist() for part in np.array_split(memory, 5)]
    print("MB resident and proportional, by fifths of the run:", fifths)


async def measure(url, process, options):
    for dragging in (True, False):
        await drag(url, process, dragging)
    end, waits = time.monotonic() + options.seconds, []
    tasks = [student(url, seed, end, waits) for seed in range(options.sessions)]
    await asyncio.gather(
        watch(process, end), *tasks, *([researcher(url, end)] if options.long_job else [])
    )
    median, p95, worst = np.percentile(waits, [50, 95, 100])
    print(f"{len(waits)} updates: median {median:.2f} s, p95 {p95:.2f} s, worst {worst:.2f} s")


def random_truth(rng, n):
    return {name: ",".join(f"{rng.uniform(0.1, 0.9):.2f}" for _ in range(n)) for name in "ab"}


async def keep_busy(url, page, queries):
    """Opens one long job after another, until it is cancelled."""
    for query in queries:
        async with join(url) as socket:
            await Visitor(url, socket, urlencode(query), page).finished_page()


async def bystander(url, process, label):
    """The wait for a slider at n = 3, and for the curve at n = 6."""
    rng, results = random.Random(label), []
    await asyncio.sleep(8)
    for n, count in ((3, 30), (6, 10)):
        async with join(url) as socket:
            visitor, waits = Visitor(url, socket, urlencode(random_truth(rng, n))), []
            await visitor.finished_page()
            for _ in range(count):
                await asyncio.sleep(0.5)
                start = time.monotonic()
                await visitor.finished_page(fresh_value(rng))
                waits.append(time.monotonic() - start)
        results.append(f"n = {n}: median {np.median(waits):.2f} s, worst {max(waits):.2f} s")
    print(f"{label}: {'; '.join(results)}; {megabytes(process)} MB", flush=True)


async def crowd(url, process, options):
    rng = random.Random(0)
    maps = ({"tab": "map", **random_truth(rng, options.crowd)} for _ in range(1000))
    heavy = ({"tab": "polynomial", "f": HEAVY.format(k)} for k in range(2, 1000))
    scenes = {
        "Alone": [],
        f"Beside 30 maps at n = {options.crowd}": [("explore", maps)] * 30,
        "Beside 3 heavy polynomials": [("method", heavy)] * 3,
    }
    for label, others in scenes.items():
        tasks = [asyncio.create_task(keep_busy(url, *other)) for other in others]
        await bystander(url, process, label)
        for task in tasks:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--sessions", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--long-job", action="store_true", help="add a penalty map at n = 10")
    parser.add_argument("--crowd", type=int, metavar="N", help="the maps' number of features")
    options = parser.parse_args()
    with served() as (url, process):
        asyncio.run(
            (crowd if options.crowd else measure)(url, psutil.Process(process.pid), options)
        )


if __name__ == "__main__":
    main()
