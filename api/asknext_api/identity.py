"""How the service knows a user: by a digest of their id, which is safe in any key and any log."""

import hashlib


def user_key(user: str) -> str:
    return digest(f"user/{user}")


def digest(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=10).hexdigest()
