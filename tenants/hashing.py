from hashlib import blake2b


def keyed_hash(key: bytes, *parts: str, size: int = 16) -> str:
    """A hex digest of the parts. Without the key, a guess at them cannot be checked."""
    digest = blake2b(key=key, digest_size=size)
    for part in parts:
        data = part.encode()
        # The length keeps ("ab", "c") apart from ("a", "bc").
        digest.update(len(data).to_bytes(8))
        digest.update(data)
    return digest.hexdigest()
