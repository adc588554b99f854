import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_queue import ForwardMsgQueue
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.scriptrunner_utils.script_requests import (
    RerunData,
    ScriptRequests,
    ScriptRequestType,
)

from explorer.ui.runtime import patches

patches.apply()


@pytest.mark.parametrize("kind", ["file_urls_response", "backend_operation_response"])
def test_the_reply_that_starts_an_upload_or_a_download_survives_a_new_run(kind):
    queue, reply = ForwardMsgQueue(), ForwardMsg()
    getattr(reply, kind).SetInParent()
    queue.enqueue(reply)
    queue.clear(retain_lifecycle_msgs=True)
    assert queue.flush() == [reply]


def test_a_connection_to_a_socket_like_streamlits_sends_at_once():
    async def option_of_the_servers_end():
        accepted = asyncio.Queue()
        listener = socket.create_server(("127.0.0.1", 0))
        server = await asyncio.start_server(lambda _, own: accepted.put_nowait(own), sock=listener)
        with socket.create_connection(listener.getsockname()):
            writer = await accepted.get()
            own = writer.get_extra_info("socket")
            option = own.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
            writer.close()
        server.close()
        return option

    with ThreadPoolExecutor() as thread:  # Playwright's event loop may be running in this one
        assert thread.submit(asyncio.run, option_of_the_servers_end()).result()


def test_new_input_waits_for_the_end_of_a_run_but_a_stop_does_not():
    requests = ScriptRequests()
    requests.request_rerun(RerunData())
    assert requests.on_scriptrunner_yield() is None
    assert requests.on_scriptrunner_ready().type is ScriptRequestType.RERUN
    requests.request_stop()
    assert requests.on_scriptrunner_yield().type is ScriptRequestType.STOP


def test_a_download_outlasts_any_number_of_runs_and_one_round_of_the_janitor():
    files = MediaFileManager(MemoryMediaFileStorage("/media"))
    button = files.add_deferred(lambda: b"1,2", "text/csv", "place")
    name = files.execute_deferred(button).removeprefix("/media/")
    for _ in range(5):
        files.remove_orphaned_files()  # as every visitor's run does
    patches.age_downloads(files)
    assert files.read_file(name).content == b"1,2"
    patches.age_downloads(files)
    assert files.read_file(name) is None
