"""Text compressed into a base64 string, for storing inside a JSON file."""

import base64
import zlib


def compress_text(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def decompress_text(compressed: str, most_bytes: int) -> bytes:
    """The text as UTF-8, cut off at `most_bytes`. Raises `ValueError` or `zlib.error` if it is damaged."""
    return zlib.decompressobj().decompress(base64.b64decode(compressed), most_bytes)
