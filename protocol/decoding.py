"""Turns what a client sent into a checked message, or a refusal."""

from typing import Any, cast

import msgspec

from protocol import VERSIONS
from protocol.commands import Request
from protocol.errors import Refusal
from protocol.events import Hello

_QUOTED_LENGTH = 160
# A decoder keeps its union's type information, which `msgspec.convert` works out again at each call.
_REQUESTS: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)
_HELLOS = msgspec.json.Decoder(Hello)


def decode_request(raw: object) -> Request:
    return cast(Request, _decode(raw, _REQUESTS, "message"))


def decode_hello(raw: object) -> tuple[Hello, int]:
    """The handshake, and the newest version that both sides speak."""
    hello = cast(Hello, _decode(raw, _HELLOS, "handshake"))
    if common := set(hello.versions) & set(VERSIONS):
        return hello, max(common)
    speaks = f"The client speaks protocol {max(hello.versions)} and Standfast speaks {max(VERSIONS)}."
    if max(hello.versions) < min(VERSIONS):
        raise Refusal("client_too_old", f"{speaks} Update the Foundry module, or reload the page.")
    raise Refusal("service_too_old", f"{speaks} Update Standfast on the GM's computer.")


def _decode(raw: object, decoder: msgspec.json.Decoder[Any], what: str) -> object:
    try:
        return decoder.decode(msgspec.json.encode(raw))
    except UnicodeError:
        cause = "some text in it is not valid Unicode"
    except RecursionError:
        cause = "it is nested too deeply"
    except (msgspec.MsgspecError, TypeError, OverflowError) as error:
        cause = _shortened(str(error))
    raise Refusal("bad_message", f"This {what} is not valid: {cause}. Correct it and send it again.")


def _shortened(error: str) -> str:
    """msgspec quotes unknown names whole, and ends with the path, which is the useful part."""
    if len(error) <= _QUOTED_LENGTH:
        return error
    return f"{error[: _QUOTED_LENGTH // 2]}…{error[-_QUOTED_LENGTH // 2 :]}"
