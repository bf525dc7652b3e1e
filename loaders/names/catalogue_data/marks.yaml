# A mark needs `says`, `source` and at least one condition: `runs` (123, or 123/2 for one attempt), `dates`,
# `workload`, `accelerator`, `framework`, `precision`, `speculative_decoding`, `parallelism`, `offload` or
# `concurrency`. A run is marked if it meets all that are given, and `purged: true` makes it invalid too. In your
# own catalogue, an entry of an existing key replaces that mark, and `null` lifts it. A purge is told by `run_url`,
# so a CI artifact or an older export alone shows none.
#
# The runs that InferenceX's dashboard warns of: SemiAnalysisAI/InferenceX-app at 025d3977,
# packages/app/src/lib/benchmarks/known-issues.ts. The dates are those that its API gives the runs.
inferencex_marks:
  gb300-dynamo-trt-mtp-accuracy:
    says: InferenceX marks this run for accuracy problems.
    source: https://github.com/NVIDIA/srt-slurm/issues/51
    runs: [21726915223, 21785935852]
    dates: [2026-02-05, 2026-02-07]
    workload: deepseek-r1
    accelerator: gb300
    framework: dynamo-trt
    precision: fp8
    speculative_decoding: mtp
  mi355x-mori-sglang-mtp-accuracy:
    says: InferenceX marks this run for accuracy problems.
    source: https://github.com/sgl-project/sglang/issues/27194
    runs: [23052579053, 25471873049, 26714221123]
    dates: [2026-03-13, 2026-05-07, 2026-05-31]
    workload: deepseek-r1
    accelerator: mi355x
    framework: mori-sglang
    precision: fp4
    speculative_decoding: mtp

  # The runs, attempts and points that InferenceX deleted from its database, by the reason that it gives.
  purged-broken:
    says: InferenceX purged this run as broken or flaky.
    source: &purges https://github.com/SemiAnalysisAI/InferenceX-app/blob/04a41f06/packages/db/src/etl/run-overrides.ts
    purged: true
    runs: [20286769842, 20789830797, 22911224698]
  purged-baseline:
    says: InferenceX purged this run, which was made for its accuracy scores alone.
    source: *purges
    purged: true
    runs: [21427451958]
  purged-unneeded-change:
    says: InferenceX purged this run, as it tested a change to the cluster that was not needed.
    source: *purges
    purged: true
    runs: [23445026367, 23444121669]
  purged-accidental:
    says: InferenceX purged this run, which was merged or ingested by accident.
    source: *purges
    purged: true
    runs: [23551565730, 23551319227, 24152261349, 29509107670, 29512851569, 29651589976, 29651793829,
           29651909085, 29651998085, 29654139122, 29660737166, 29702212452, 29811350508, 29819261957,
           29820102138, 29874235202, 29874236524, 29874237934, 29874239449, 29874240755, 29874242029,
           29877960458, 29878256381, 29881040402, 29881640438, 29882624421, 29912027293]
  purged-failed-sweep:
    says: InferenceX purged this run, as its sweep failed or was incomplete.
    source: *purges
    purged: true
    runs: [24440780992, 24566910305, 24953342301, 24954587925, 24954912912, 24960716250, 25603981395,
           32863999669, 25199291771/1, 25199291771/2]
  purged-wrong-recipes:
    says: InferenceX purged this run for wrong recipes or configurations.
    source: *purges
    purged: true
    runs: [24567247324, 24567302524, 34504981128, 34504985992, 34488664680]
  purged-no-chat-template:
    says: InferenceX purged this run, as MTP without a chat template accepted more drafts than real text allows.
    source: *purges
    purged: true
    runs: [24959542295]
  purged-skipped-arithmetic:
    says: InferenceX purged this run, as a setting skipped part of the model's arithmetic.
    source: *purges
    purged: true
    runs: [28505258231, 28507173993]
  purged-patched:
    says: InferenceX purged this run for patched or unmerged software.
    source: *purges
    purged: true
    runs: [29089300938, 32695861783]
  purged-wrong-draft-model:
    says: InferenceX purged this run for a wrong draft model and a recipe that was not merged.
    source: *purges
    purged: true
    runs: [29425167775, 29427827757]
  purged-no-speculation:
    says: InferenceX purged this run, as it publishes this model's replays only with speculative decoding.
    source: *purges
    purged: true
    runs: [29741710665, 30405836523]
  purged-harness:
    says: InferenceX purged this run for a wrong or outdated replay harness.
    source: *purges
    purged: true
    runs: [30346826643, 28911223583/3, 28955639528/3, 29376853679/1, 29385297092/4, 29413860950/3,
           29445892486/2, 29486959583/2, 29651235293/1, 29657732517/1, 29682242847/1, 29706766201/5,
           29706772949/3, 29778042138/1, 29778042858/2, 30133534310/1, 30133535261/1, 30133570824/1,
           30231719317/1, 30391410523/1, 30425131777/3]
  purged-retired-replays:
    says: InferenceX purged this run, as it ended replays of this model.
    source: *purges
    purged: true
    runs: [29506569772/2, 29765418393/5]
  purged-one-core:
    says: InferenceX purged this run, as the server was given a single CPU core.
    source: *purges
    purged: true
    runs: [34512984806]
  purged-unset-weights:
    says: InferenceX purged this run, as the MTP weights were not initialised.
    source: *purges
    purged: true
    runs: [34926284365]
  purged-partial-curve:
    says: InferenceX purged this run, as it replaced a fuller curve.
    source: *purges
    purged: true
    runs: [34729188311, 34819578354]
  purged-reported-regression:
    says: InferenceX purged this run after a user reported a regression in its chart.
    source: *purges
    purged: true
    runs: [35165441471, 34819564154]
  purged-stalled-b300:
    says: InferenceX purged this point, as its replay stopped sending requests before the hour was over.
    source: *purges
    purged: true
    runs: [30730541420/1]
    workload: qwen3.5
    accelerator: b300
    framework: sglang
    precision: fp4
    speculative_decoding: mtp
    parallelism: TP2/EP2
    offload: true
    concurrency: [32, 34, 38, 40, 48, 56]
  purged-stalled-b200:
    says: InferenceX purged this point, as its replay stopped sending requests before the hour was over.
    source: *purges
    purged: true
    runs: [30758866378/1]
    workload: qwen3.5
    accelerator: b200
    framework: sglang
    precision: fp4
    speculative_decoding: mtp
    parallelism: TP4
    offload: true
    concurrency: [76]
