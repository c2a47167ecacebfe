"""Digests in hex. hashlib would load a second OpenSSL, of 4 MB, beside the cipher's."""

from cryptography.hazmat.primitives.hashes import SHA1, SHA256, Hash


def sha256(data: bytes) -> str:
    return Hash.hash(SHA256(), data).hex()


def sha1(data: bytes) -> str:
    return Hash.hash(SHA1(), data).hex()
