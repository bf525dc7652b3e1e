import random

import pytest

from tests.support import named_things, records, serving_files

CHIPS = ("NVIDIA H200-SXM-141GB", "NVIDIA H100-SXM-80GB")


def _summary(folder, release, gain):
    chance = random.Random(release)
    rows = [
        records.summary_row(
            f"closed/{maker}/results/Box{number}/mixtral-8x7b/{scenario}",
            Performance_Result=round(gain * devices * chance.uniform(900, 1000), 1),
            Accelerator=chip,
            Software=f"Stack {release}",
            version=release,
            **{"a#": devices},
        )
        for number, (maker, chip, devices, scenario) in enumerate(
            (maker, chip, devices, scenario)
            for maker in ("Acme", "Bolt", "Cirrus")
            for chip in CHIPS
            for devices in (4, 8)
            for scenario in ("Offline", "Server")
        )
    ]
    return records.written(folder / f"summary-{release}.json", *rows)


@pytest.fixture(scope="session")
def dashboard_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dashboards")
    nights = [
        serving_files.api_row(output, speed, conc=16, hardware="h100", date=day, image=f"engine:{day}")
        for day, output, speed in (
            ("2026-03-01", 100.0, 60.0),
            ("2026-03-02", 120.0, 60.0),
            ("2026-03-03", 90.0, 60.0),
            ("2026-03-04", 95.0, 40.0),
        )
    ]
    nights += [
        serving_files.api_row(output, speed, conc=users, hardware="h100", precision="fp4", date=day)
        for day, users, output, speed in (
            ("2026-03-01", 16, 95.0, 48.0),
            ("2026-03-01", 64, 225.0, 30.15),
            ("2026-03-02", 64, 228.0, 29.84),
            ("2026-03-03", 64, 229.0, 30.12),
        )
    ]
    sweep = serving_files.write_json(folder / "nights.json", nights)
    return "starter", _summary(folder, "v5.1", 1), _summary(folder, "v6.0", 1.5), sweep


@pytest.fixture
async def dashboard(graphs, dashboard_files):
    return await graphs.holding(*dashboard_files)


@pytest.fixture(scope="session")
def named_files(tmp_path_factory):
    return named_things.write(tmp_path_factory.mktemp("named"))


@pytest.fixture
async def named(graphs, named_files):
    return await graphs.holding(*named_files)
