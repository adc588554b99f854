"""A class on one server: python -m benchmarks.load [--sessions 60] [--seconds 600] [--long-job]

Starts the app on this machine. Each session speaks the browser's protocol, sets one of Explore's
sliders to a fresh value every 5 s, and waits for the finished page. First, one session alone
measures what a drag costs.
"""

import argparse
import asyncio
import json
import random
import time

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.browser.driver import served

SLIDERS = ("a1", "a2", "a3", "b1", "b2", "b3", "t")
LONG_JOB = "tab=map&a=" + ",".join(["0.7"] * 10) + "&b=" + ",".join(["0.4"] * 10)
PERIOD = 5


class Visitor:
    def __init__(self, socket, query=""):
        self.socket, self.query = socket, query
        self.pulse, self.serial, self.received_bytes = None, 0, 0

    async def finished_page(self, inputs=(), dragging=False):
        while await self.run(inputs, dragging):
            inputs = ()
            await asyncio.sleep(0.2)

    async def run(self, inputs=(), dragging=False):
        """One run of the page. Returns whether jobs are still under way."""
        request = BackMsg()
        request.rerun_script.query_string = self.query
        if self.pulse:
            self.serial += 1
            message = {"serial": self.serial, "inputs": inputs, "dragging": dragging}
            widgets = request.rerun_script.widget_states.widgets
            widgets.add(id=self.pulse, json_value=json.dumps({"message": message}))
        await self.socket.send(request.SerializeToString())
        state = None
        while True:
            data = await asyncio.wait_for(self.socket.recv(), 60)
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
                return state["unfinished"]


def join(url):
    address = url.replace("http", "ws") + "_stcore/stream"
    return connect(address, subprotocols=["streamlit"], max_size=None, proxy=None, compression=None)


def fresh_value(rng):
    return [["truth", rng.choice(SLIDERS), rng.uniform(0.01, 0.99)]]


def usage(process):
    """CPU seconds and resident megabytes of the server with its workers."""
    family = [process, *process.children()]
    cpu = sum(sum(member.cpu_times()[:2]) for member in family)
    return cpu, sum(member.memory_info().rss for member in family) / 1e6


async def drag(url, process, dragging):
    async with join(url) as socket:
        visitor, rng, count = Visitor(socket), random.Random(dragging), 100
        await visitor.finished_page()
        before, visitor.received_bytes = usage(process)[0], 0
        for _ in range(count):  # a2 keeps the truth at type 1, whose picture is the heaviest
            await visitor.finished_page([["truth", "a2", rng.uniform(0.01, 0.99)]], dragging)
        cpu, size = (usage(process)[0] - before) / count, visitor.received_bytes / count
        print(f"{'drag' if dragging else 'release'}: {1e3 * cpu:.0f} ms CPU, {size / 1e3:.0f} KB")


async def student(url, seed, end, waits):
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, PERIOD))
    async with join(url) as socket:
        visitor = Visitor(socket)
        await visitor.finished_page()
        due = time.monotonic() + PERIOD
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            await visitor.finished_page(fresh_value(rng))
            waits.append(time.monotonic() - due)
            due += PERIOD


async def researcher(url, end):
    async with join(url) as socket:
        visitor = Visitor(socket, LONG_JOB)
        while time.monotonic() < end and await visitor.run():
            await asyncio.sleep(0.2)


async def watch(process, end):
    memory = []
    while time.monotonic() < end:
        await asyncio.sleep(5)
        memory.append(usage(process)[1])
    print(
        "memory, MB, by fifths of the run:",
        [round(part.max()) for part in np.array_split(memory, 5)],
    )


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


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--sessions", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--long-job", action="store_true", help="add a penalty map at n = 10")
    options = parser.parse_args()
    with served() as (url, process):
        asyncio.run(measure(url, psutil.Process(process.pid), options))


if __name__ == "__main__":
    main()
