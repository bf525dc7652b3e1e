"""Times a load of InferenceX's two API files, and the reading of a day of 8-GPU power samples at 1 Hz.

Run: python -m benchmarks.serving_loads [LATEST.json HISTORY.json]
Without files, it makes two of the same size and overlap. Targets: 10 s; 10 s and 300 MB.
"""

import argparse
import datetime
import json
import multiprocessing
import os
import random
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.synthetic import sweep_row
from loaders.options import LoadOptions, PilotOptions, PowerOptions
from service.features.datasets import use_case as loading

_EVIGRAPH = str(Path(sys.executable).with_name("evigraph"))
_LATEST, _HISTORY, _DISTINCT = 435, 1462, 1667
_DAY = 86_400
_GPUS = 8
_MIDNIGHT = datetime.datetime(2026, 3, 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="saved responses of the API")
    files = parser.parse_args().files
    with TemporaryDirectory(prefix="evigraph-benchmark-") as name:
        folder = Path(name)
        trace = write_day(folder / "day.csv")
        for label, seconds in (("a 10-minute run", 600), ("a run of the whole day", _DAY - 1)):
            # A process of its own, so that the peak is this reading's.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                taken, megabytes = pool.submit(_read_pilot, folder, trace, seconds).result()
            size = trace.stat().st_size / 1e6
            print(f"Day of samples ({size:.0f} MB), {label}: {taken:.1f} s, {megabytes:.0f} MB at most")
        _time_loads(files or _write_responses(folder), folder / "home")


def _time_loads(files: list[Path], home: Path) -> None:
    """Times the whole command, on a new local graph whose server is running."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("EVIGRAPH_NEO4J")}

    def timed(*arguments: object) -> float:
        began = time.perf_counter()
        command = [_EVIGRAPH, *map(str, arguments)]
        subprocess.run(command, env=own | {"EVIGRAPH_HOME": str(home)}, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - began

    try:
        timed("db", "start")
        timed("load", "starter")
        print(f"API files, first load: {timed('load', *files, '--dataset', 'api'):.1f} s")
        print(f"API files, unchanged: {timed('load', *files, '--dataset', 'api'):.1f} s")
        timed("unload", "api")
        print(f"API files, on a warm server: {timed('load', *files, '--dataset', 'api'):.1f} s")
    finally:
        timed("db", "stop")


def write_result(folder: Path, seconds: int, logged: int = _DAY) -> Path:
    """Of a run that ends with a log of `logged` seconds."""
    path = folder / "result.json"
    counts = {
        "completed": seconds,
        "total_input_tokens": 1000 * seconds,
        "total_output_tokens": 500 * seconds,
    }
    ended = _MIDNIGHT + datetime.timedelta(seconds=logged - 1)
    timing = {"date": f"{ended:%Y%m%d-%H%M%S}", "duration": seconds, "output_throughput": 500}
    path.write_text(json.dumps(counts | timing))
    return path


def _read_pilot(folder: Path, trace: Path, seconds: int) -> tuple[float, float]:
    path = write_result(folder, seconds)
    power = PowerOptions((str(trace),))
    pilot = PilotOptions(accelerator="nvidia-b200", devices=_GPUS, engine="vllm", power=power)
    began = time.perf_counter()
    loading.read([str(path)], LoadOptions(pilot=pilot))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.perf_counter() - began, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def write_day(path: Path, seconds: int = _DAY) -> Path:
    chance = random.Random(0)
    with path.open("w") as stream:
        stream.write("timestamp, index, name, power.draw [W], temperature.gpu, clocks.current.sm [MHz]\n")
        for second in range(seconds):
            stamp = f"{_MIDNIGHT + datetime.timedelta(seconds=second):%Y/%m/%d %H:%M:%S}"
            for gpu in range(_GPUS):
                watts = chance.uniform(600, 900)
                stream.write(f"{stamp}.{100 + gpu}, {gpu}, NVIDIA B200, {watts:.2f} W, 61, 1965 MHz\n")
    return path


def _write_responses(folder: Path) -> list[Path]:
    rows = [sweep_row(number) for number in range(_DISTINCT)]
    files = {folder / "latest.json": rows[:_LATEST], folder / "history.json": rows[-_HISTORY:]}
    for path, part in files.items():
        path.write_text(json.dumps(part))
    return list(files)


if __name__ == "__main__":
    main()
