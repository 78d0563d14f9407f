"""Joining a Ray cluster, or starting one on this machine."""

import os
import secrets
import site
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import ray

from quadrille._errors import SettingError

_MOST_WORKERS = 1024


@contextmanager
def cluster(address: str | None, workers: int | None) -> Iterator[None]:
    if workers is not None and not 1 <= workers <= _MOST_WORKERS:
        raise SettingError(f"workers must be from 1 to {_MOST_WORKERS}, not {workers}")
    if workers is not None and address is not None:
        raise SettingError("workers is for a local cluster; leave it out with an address")
    if ray.is_initialized():
        if address is not None or workers is not None:
            raise SettingError("Ray is connected already; leave out address and workers")
        yield
        return
    with tempfile.TemporaryDirectory() as scratch:
        try:
            if address is None:
                _start(workers, Path(scratch))
            else:
                ray.init(address)
            yield
        finally:
            ray.shutdown()


def _start(workers: int | None, scratch: Path) -> None:
    """A cluster that stays on this machine.

    Left alone, Ray listens on the network, and asks the metadata services of clouds where it is
    running, even with its usage statistics off. Only a file in its home folder stops the latter.
    """
    home = Path.home()
    (scratch / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    variables = {
        "HOME": str(scratch),
        "PYTHONUSERBASE": site.getuserbase(),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    if not {"RAY_AUTH_TOKEN", "RAY_AUTH_TOKEN_PATH"} & set(os.environ):
        variables["RAY_AUTH_TOKEN_PATH"] = str(_token(home))
    # This process read the last of those as it imported Ray.
    loopback = patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False, create=True)
    with patch.dict(os.environ, variables), loopback:
        ray.init(
            "local",
            num_cpus=workers,
            include_dashboard=False,
            runtime_env={"env_vars": {"HOME": str(home)}},
        )


def _token(home: Path) -> Path:
    """The user's token, made as Ray would make it if it saw the real home folder."""
    path = home / ".ray" / "auth_token"
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
        path.write_text(secrets.token_hex(32))
    return path
