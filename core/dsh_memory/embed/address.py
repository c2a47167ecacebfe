"""Where the embedding service is."""

from ipaddress import ip_address
from urllib.parse import SplitResult, urlsplit

from dsh_memory.base.errors import InvalidInputError

_ENDPOINT = "/api/embed"


def endpoint(base_url: str) -> SplitResult:
    """Takes the address as people write it: with or without `http://`, `/api`, `/v1` or the whole path."""
    text = base_url.strip()
    try:
        url = urlsplit(text if "://" in text else f"http://{text}")
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InvalidInputError(
            "embeddingBaseUrl is not a web address; write it like http://localhost:11434."
        )
    prefix = url.path.rstrip("/").removesuffix(_ENDPOINT).removesuffix("/api").removesuffix("/v1")
    return url._replace(path=prefix + _ENDPOINT)


def is_this_machine(base_url: str) -> bool:
    """Judged by spelling alone: any other name may resolve elsewhere tomorrow."""
    try:
        host = endpoint(base_url).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback or ip_address(host).is_unspecified
    except InvalidInputError, ValueError:
        return False
