"""Installs conda-forge packages into a folder: bootstrap.py FOLDER PACKAGE==VERSION..."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def bootstrap(prefix: Path, packages: list[str]) -> None:
    cache = prefix.parent / "cache"
    records = await solve(
        ["conda-forge"],
        packages,
        gateway=Gateway(cache_dir=cache / "repodata"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, target_prefix=prefix, cache_dir=cache / "packages", show_progress=False)


asyncio.run(bootstrap(Path(sys.argv[1]).resolve(), sys.argv[2:]))
# Rattler's threads cannot be joined, and one that calls into Python while it shuts down crashes the
# process (pyo3-async-runtimes, issue 40). The work is done here, so leave without the shutdown.
os._exit(0)
