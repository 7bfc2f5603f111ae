"""Lets a test call the methods of a CtapClient. Each line of input and output is a Python literal.

A call is (method, arguments, keywords). Its reply is (status, value): the status is CTAP's, or None with the text of
any other error. The device is open for one call, or from the call `open` until the call `close`.
"""

import sys
import traceback
from ast import literal_eval
from contextlib import closing
from typing import Any

from ctap_client import CtapClient
from fido2.ctap import CtapError


class RemoteControl:
    def __init__(self) -> None:
        self._kept: list[CtapClient] = []

    def call(self, method: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if method == "open":
            self._kept.append(CtapClient())
            return None
        if method == "close":
            return self._kept.pop().close()
        if self._kept:
            return getattr(self._kept[-1], method)(*arguments, **keywords)
        with closing(CtapClient()) as client:
            return getattr(client, method)(*arguments, **keywords)


def main() -> None:
    control = RemoteControl()
    for line in sys.stdin:
        reply: tuple[int | None, Any]
        try:
            reply = 0, control.call(*literal_eval(line))
        except CtapError as error:
            reply = int(error.code), None
        except Exception:
            reply = None, traceback.format_exc()
        print(repr(reply), flush=True)


if __name__ == "__main__":
    main()
