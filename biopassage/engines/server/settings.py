"""How to reach a server, and how to lay out a new index on it."""

import os
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class ServerSettings:
    """Credentials default to the environment, which keeps them out of shell history and process lists."""

    api_key: str = field(default_factory=lambda: os.environ.get("BIOPASSAGE_API_KEY", ""), repr=False)
    """In the encoded form that Elasticsearch gives. It goes before a password."""
    user: str = field(default_factory=lambda: os.environ.get("BIOPASSAGE_USER") or "elastic")
    password: str = field(default_factory=lambda: os.environ.get("BIOPASSAGE_PASSWORD", ""), repr=False)
    ca_file: str | Path = field(default_factory=lambda: os.environ.get("BIOPASSAGE_CA_FILE", ""))
    """The authority that signed the server's certificate, where it is not a public one."""
    shards: int = 1
    replicas: int | None = None
    """By default one, as soon as the cluster has a second node."""
    patience: float = 60.0
    """For how many seconds to retry a server that is restarting or throttling."""
