"""The page of frontiers."""

from tests.support.crawl import said, sheet


async def test_a_sweep_without_the_chosen_part_says_so_by_name(client):
    assert "No current AMD Instinct MI355X run of this model, traffic and precision" in await said(
        client, "/frontier", accelerator="accelerators/amd-instinct-mi355x", cohort=await _sweep(client)
    )


async def _sweep(client):
    return next(
        row["id"]
        for row in await sheet(client, "/cohorts", origin="INFERENCEX")
        if row["inputLength"] == "8192"
    )


async def test_the_command_and_the_api_say_why_a_part_has_no_line(loaded):
    reason = "No NVIDIA B200 run that matches is dated 2020-01-01 or earlier."
    answer = await loaded.query('{ frontierGaps(accelerator: ["B200"], asOf: "2020-01-01") }')
    assert answer["frontierGaps"][0].startswith(reason)
    assert reason in loaded.command("frontier", "--accelerator", "B200", "--as-of", "2020-01-01").stderr
