"""The starter set, with made-up runs, parts and prices whose names are hard to find."""

from tests.support import energy_files, records, serving_files

OPEN_RUN = "mlperf/v5.1/open/Acme/Box/llama3_1-70b-fp8_dyn/Offline"
FALCON_RUN = "mlperf/v5.1/closed/Acme/F8/mixtral-8x7b/Offline"


def write(folder):
    rows = [
        records.summary_row(
            f"open/Acme/results/{system}/{model}/Offline",
            Model="llama2-70b-99",
            UsedModel=model,
            System="Acme Box",
            Performance_Result=result,
        )
        for system, model, result in (
            ("Box", "llama3_1-70b-fp8_dyn", 30_100),
            ("Box_tuned", "llama3_1-70b-fp8_dyn", 31_200),
            ("Box", "llama3_1-405b_pruned", 900),
        )
    ]
    rows += [
        records.summary_row(f"closed/Acme/results/{system}/mixtral-8x7b/{scenario}", System=name, **more)
        for system, name, scenario, more in (
            ("F8", "Acme Falcon FX900 (8x H200, vLLM)", "Offline", {}),
            ("F8", "Acme Falcon FX900 (8x H200, vLLM)", "Server", {}),
            ("F8L", "Falcon FX900L,Harbour:cloud-v1.2", "Offline", {"Accelerator": "Osprey Z1-96GB"}),
        )
    ]
    curated = (
        records.record("accelerator", "x", name="Xylophone 9.5 (air cooled)"),
        records.record("engine", "quick", name="Quick Serve"),
        records.record("model", "heron", name="The Heron"),
        records.benchmark("heron", model="the heron", accelerator_ids=["x"], engine_id="quick"),
        records.benchmark("eight", name="One card", model="Meta-Llama-3-8B"),
        records.record("gotcha", "long", name="Long prompts", affects=["models/llama-3-1-70b"]),
    )
    batches = (energy_files.energy_row(0.5, 40.0 * cap, max_num_seqs=cap) for cap in (16, 64, 128))
    price = {"litellm_provider": "together_ai", "mode": "chat"}
    price |= {"input_cost_per_token": 3e-07, "output_cost_per_token": 8.8e-07}
    return (
        "starter",
        records.written(folder / "rows.json", *rows),
        records.written(folder / "curated.json", *curated),
        serving_files.write_json(folder / "chat.json", energy_files.task_file(*batches)),
        serving_files.write_json(
            folder / "model_prices.json", {"together_ai/meta-llama/Meta-Llama-3.1-70B-Instruct": price}
        ),
    )
