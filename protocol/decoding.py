"""Turns what a client sent into a checked message, or a refusal."""

import re
from itertools import accumulate
from typing import Any, Literal, cast

import msgspec

from protocol import VERSIONS, limits
from protocol.commands import Request
from protocol.errors import Refusal
from protocol.events import Hello

_QUOTED_LENGTH = 160
_REQUESTS = msgspec.json.Decoder(tuple[Literal["command"], Request])
_HELLOS = msgspec.json.Decoder(Hello)
_STRINGS = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_BRACKETS = re.compile(r"[][{}]")


def decode_request(text: str) -> Request:
    """From the arguments of a Socket.IO event: its name, and one request."""
    return cast(Request, _decode(text, _REQUESTS, "`command` event")[1])


def decode_hello(text: str) -> tuple[Hello, int]:
    """The handshake, and the newest version that both sides speak."""
    hello = cast(Hello, _decode(text, _HELLOS, "handshake"))
    if common := set(hello.versions) & set(VERSIONS):
        return hello, max(common)
    speaks = f"The client speaks protocol {max(hello.versions)} and Standfast speaks {max(VERSIONS)}."
    if max(hello.versions) < min(VERSIONS):
        raise Refusal("client_too_old", f"{speaks} Update the Foundry module, or reload the page.")
    raise Refusal("service_too_old", f"{speaks} Update Standfast on the GM's computer.")


def _decode(text: str, decoder: msgspec.json.Decoder[Any], what: str) -> Any:
    if len(text) > limits.MESSAGE_BYTES or len(text.encode(errors="replace")) > limits.MESSAGE_BYTES:
        raise Refusal("too_large", f"This {what} is over {limits.MESSAGE_BYTES // 1024} KiB. Send it in smaller parts.")
    try:
        return decoder.decode(text)
    except UnicodeError:
        cause = "some text in it is not valid Unicode"
    except (msgspec.MsgspecError, RecursionError) as error:
        # Paths start at the request, not at the event's arguments.
        cause = _shortened(str(error).replace("`$[1]", "`$"))
    # No valid request is nested this deeply, so only a refused one needs measuring.
    if _depth(text) > limits.NESTING:
        raise Refusal("too_large", f"This {what} is nested more than {limits.NESTING} deep. Flatten it.")
    raise Refusal("bad_message", f"This {what} is not valid: {cause}. Correct it and send it again.")


def _depth(text: str) -> int:
    brackets = _BRACKETS.findall(_STRINGS.sub("", text))
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0)


def _shortened(error: str) -> str:
    """msgspec quotes unknown names whole, and ends with the path, which is the useful part."""
    if len(error) <= _QUOTED_LENGTH:
        return error
    return f"{error[: _QUOTED_LENGTH // 2]}…{error[-_QUOTED_LENGTH // 2 :]}"
