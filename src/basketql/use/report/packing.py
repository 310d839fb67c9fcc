"""Packs columns of whole numbers so that they compress well. assets/unpack.js reads them."""

import gzip
import json
import sys
from array import array
from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any


def compressed(data: bytes) -> str:
    return b64encode(gzip.compress(data, 5, mtime=0)).decode()


def pack(facts: Mapping[str, Any], columns: Mapping[str, Sequence[int]]) -> str:
    """A line of JSON, and then each column a byte at a time: the lowest of all its numbers, then the next."""
    layout, planes = [], []
    for name, values in columns.items():
        low = min(values, default=0)
        numbers = array("Q", [value - low for value in values] if low else values)
        width = (max(numbers, default=0).bit_length() + 7) // 8
        if sys.byteorder == "big":
            numbers.byteswap()
        data = numbers.tobytes()
        planes += [data[place::8] for place in range(width)]
        layout.append([name, len(values), width, low])
    head = json.dumps({**facts, "layout": layout}, ensure_ascii=False, separators=(",", ":"))
    return compressed(b"".join([head.encode(), b"\n", *planes]))
