"""Every change that the app makes to a library. requirements.txt pins Streamlit for their sake."""

import socket
from asyncio import base_events
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime import forward_msg_queue
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests, ScriptRequestType
from streamlit.runtime.state.session_state import WStates

_on_yield = ScriptRequests.on_scriptrunner_yield
_remove_stale = WStates.remove_stale_widgets
# Marks the files that no page shows, and deletes those that the call before had marked.
age_downloads = MediaFileManager.remove_orphaned_files


def _only_to_stop(requests: ScriptRequests) -> Any:
    return _on_yield(requests) if requests._state is ScriptRequestType.STOP else None


def _with_their_callbacks(widgets: WStates, active: Any, *others: Any, **options: Any) -> None:
    _remove_stale(widgets, active, *others, **options)
    for gone in widgets.widget_metadata.keys() - active:
        del widgets.widget_metadata[gone]


def _send_at_once(connection: socket.socket) -> None:
    if connection.family in (socket.AF_INET, socket.AF_INET6):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def apply() -> None:
    # New input would break off a run at any point, even inside the callback of the input before,
    # which is then lost or half applied. Our runs are short, so each one finishes.
    ScriptRequests.on_scriptrunner_yield = _only_to_stop  # type: ignore[method-assign, assignment]
    # The callback of a widget that is gone would still answer a late click, and keep hold of all
    # that it refers to, such as a removed upload.
    WStates.remove_stale_widgets = _with_their_callbacks  # type: ignore[method-assign, assignment]
    # A new run drops unsent messages. If one is the reply to a request, that upload or download
    # never starts.
    forward_msg_queue._LIFECYCLE_MSG_TYPES |= {"file_urls_response", "backend_operation_response"}
    # Any two runs, of any visitors, would delete a download before its browser has fetched it.
    # The janitor ages downloads by the clock instead.
    MediaFileManager.remove_orphaned_files = lambda self: None  # type: ignore[method-assign]
    # asyncio sets TCP_NODELAY only on a socket that names its protocol, and Streamlit's does not.
    # Each update would wait 40 ms for the browser to acknowledge its first message.
    base_events._set_nodelay = _send_at_once  # type: ignore[attr-defined]
    # Streamlit would ask a public service for this machine's address.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    # Starlette would move an upload to a temporary file once it passes 1 MB. 0 means never.
    MultiPartParser.spool_max_size = 0
