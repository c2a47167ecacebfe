"""One call to Ollama's `POST /api/embed`."""

from base64 import b64encode
from collections.abc import Sequence
from contextlib import closing
from urllib.parse import SplitResult, unquote
lazy from http.client import HTTPConnection, HTTPException, HTTPSConnection

import msgspec
import numpy as np
from numpy.typing import NDArray

from dsh_memory.base.errors import InvalidInputError, UnavailableError
from dsh_memory.base.limits import MIB
from dsh_memory.embed.address import endpoint

_MAX_ANSWER_BYTES = 16 * MIB
_MAX_ERROR_CHARS = 200


class _Answer(msgspec.Struct):
    embeddings: list[list[float]] = []
    error: str = ""


def embed(base_url: str, model: str, texts: Sequence[str], *, timeout_s: float) -> NDArray[np.float32]:
    """A unit vector for each text.

    Raises UnavailableError when nothing answers and InvalidInputError when the answer is of no use.
    `timeout_s` bounds each wait on the socket, not the whole call.
    """
    url = endpoint(base_url)
    status, content = _post(
        url, msgspec.json.encode({"model": model, "input": texts, "truncate": True}), timeout_s
    )
    try:
        answer = msgspec.json.decode(content, type=_Answer)
        vectors = np.array(answer.embeddings, dtype=np.float64)
    except ValueError:
        answer, vectors = _Answer(), np.empty((0, 0))
    if status != 200:
        cause = " ".join(answer.error.split())[:_MAX_ERROR_CHARS] or "no reason given"
        raise InvalidInputError(
            f"The embedding service answered {status} ({cause}); check embeddingBaseUrl and embeddingModel."
        )
    if vectors.ndim != 2 or len(vectors) != len(texts) or not np.all(np.any(vectors, axis=1)):
        raise InvalidInputError(
            "The embedding service gave no vector for a text; check that it speaks Ollama's /api/embed."
        )
    vectors /= np.abs(vectors).max(axis=1, keepdims=True)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)


def _post(url: SplitResult, body: bytes, timeout_s: float) -> tuple[int, bytes]:
    # http.client follows no redirect and reads no proxy setting, so text goes to this address alone.
    headers = {"Content-Type": "application/json"}
    if url.username:
        credentials = unquote(f"{url.username}:{url.password or ''}")
        headers["Authorization"] = "Basic " + b64encode(credentials.encode()).decode()
    connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
    try:
        with closing(
            connect(url.hostname or "", url.port or connect.default_port, timeout=timeout_s)
        ) as link:
            link.request("POST", url.path, body, headers)
            with link.getresponse() as response:
                return response.status, response.read(_MAX_ANSWER_BYTES)
    except (OSError, HTTPException, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise UnavailableError(
            f"The embedding service did not answer ({cause}); start it, or check embeddingBaseUrl."
        ) from error
