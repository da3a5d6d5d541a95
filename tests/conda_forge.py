"""Programs that tests need, installed from conda-forge into a cache on first use."""

import asyncio
import os
from pathlib import Path

import platformdirs
import pytest
import rattler

AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def installed(package, version):
    """The folder that holds the package. Where it cannot be had, the test is skipped, but never in CI."""
    # OpenSearch refuses root, so root runs it as nobody, who cannot read root's home.
    cache = Path("/var/cache") if AS_ROOT else platformdirs.user_cache_path()
    prefix = cache / "biopassage-tests" / f"{package}-{version}"

    async def install():
        here = rattler.VirtualPackage.detect()
        packages = await rattler.solve(["conda-forge"], [f"{package}={version}"], virtual_packages=here)
        await rattler.install(packages, prefix, show_progress=False)

    if not (prefix / "whole").exists():
        try:
            asyncio.run(install())
        except Exception as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(f"cannot install {package} from conda-forge: {error}")
        (prefix / "whole").touch()
    return prefix
