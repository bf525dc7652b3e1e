"""Times a small query, with no cache, while a large file is uploaded and loaded.

Run: python -m benchmarks.upload [--megabytes 50]
Target: the slowest answer within 0.3 s.
"""

import argparse
import asyncio
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import harness
from benchmarks.serving_loads import write_day, write_result
from benchmarks.synthetic import ROWS_PER_RELEASE, ROWS_PER_SYSTEM, write_summary

_SMALL = harness.request("{ accelerators(first: 5) { nodes { id name } } }", {})
_NO_CACHES = {"EVIGRAPH_RESPONSE_CACHE_MB": "0", "EVIGRAPH_READ_CACHE_MB": "0"}
_PAUSE_SECONDS = 0.02
_SAMPLE_BYTES_A_SECOND = 520


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=50)
    size = parser.parse_args().megabytes * 1e6
    with TemporaryDirectory(prefix="evigraph-benchmark-") as name, harness.own_graph() as (_, address):
        folder, environment = Path(name), harness.environment_for(address, **_NO_CACHES)
        harness.timed_command(environment, "load", "starter")
        seconds = int(size / _SAMPLE_BYTES_A_SECOND)
        log, result = write_day(folder / "power.csv", seconds), write_result(folder, seconds - 1, seconds)
        table = _summary_of(folder / "summary.json", size)
        pilot = "pilot?accelerator=nvidia-b200&devices=8&engine=vllm"
        form = ["-X", "PUT", "-F", f"file=@{result}", "-F", f"power=@{log}"]
        summary, body = "table?filename=summary.json", ["-T", str(table)]
        with harness.listening(harness.evigraph_server, environment) as (port, pid):
            for label, file, target, arguments in (
                ("A pilot with its power log", log, pilot, form),
                ("A table of runs, checked", table, f"{summary}&dry-run=true", body),
                ("A table of runs, loaded", table, summary, body),
            ):
                said = asyncio.run(_beside(port, [*arguments, f"http://127.0.0.1:{port}/datasets/{target}"]))
                megabytes = file.stat().st_size / 1e6
                print(f"{label}, {megabytes:.0f} MB: {said}; server {harness.resident_mb(pid):.0f} MB")


def _summary_of(path: Path, size: float) -> Path:
    row_bytes = write_summary(path, 0, ROWS_PER_RELEASE).stat().st_size / ROWS_PER_RELEASE
    return write_summary(path, 0, max(int(size / row_bytes), ROWS_PER_SYSTEM))


async def _beside(port: int, arguments: Sequence[str]) -> str:
    waits, closed = [], 0
    with closing(harness.Client(port)) as client:
        await client.post(_SMALL)
        began = time.perf_counter()
        curl = await asyncio.create_subprocess_exec(
            "curl", "-sSf", "--noproxy", "*", *arguments, stdout=asyncio.subprocess.DEVNULL
        )
        while curl.returncode is None:
            sent = time.perf_counter()
            try:
                await client.post(_SMALL)
            except SystemExit as refused:
                # A load too large for one transaction closes the graph while it is applied.
                if "DATABASE_UNAVAILABLE" not in str(refused):
                    raise
                closed += 1
            waits.append(time.perf_counter() - sent)
            await asyncio.sleep(_PAUSE_SECONDS)
    if curl.returncode:
        raise SystemExit("The upload failed")
    return (
        f"{time.perf_counter() - began:.1f} s; of {len(waits):,} small queries, the median took "
        f"{median(waits):.3f} s and the slowest {max(waits):.3f} s, and {closed:,} found the graph closed"
    )


if __name__ == "__main__":
    main()
