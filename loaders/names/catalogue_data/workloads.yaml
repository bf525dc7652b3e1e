# `name` is the model's, for people. `targets` are the accuracy suffixes that a workload's name can carry.
# `tokens`: `generated` where the result counts output tokens, `nominal` where it is a fixed multiple
# of samples. `llm` marks a language model served by an LLM engine.
workloads:
  llama2-70b: {name: Llama 2 70B, targets: ["99", "99.9"], tokens: generated, llm: true, aliases: [Llama-2-70b-chat-hf]}
  llama3.1-8b: {name: Llama 3.1 8B, tokens: generated, llm: true, aliases: [Llama-3.1-8B-Instruct, Meta-Llama-3.1-8B-Instruct, llama3.1-8b-datacenter]}
  llama3.1-8b-edge: {tokens: generated, llm: true}
  llama3.1-405b: {name: Llama 3.1 405B, tokens: generated, llm: true, aliases: [Llama-3.1-405B-Instruct, Meta-Llama-3.1-405B-Instruct]}
  mixtral-8x7b: {name: Mixtral 8x7B, tokens: generated, llm: true, aliases: [Mixtral-8x7B-Instruct-v0.1]}
  deepseek-r1: {name: DeepSeek-R1, tokens: generated, llm: true, aliases: [dsr1, DeepSeek-R1-0528, DeepSeek-R1-671B]}
  gpt-oss-120b: {tokens: generated, llm: true, aliases: [gptoss, gptoss120b]}
  gptj: {name: GPT-J, targets: ["99", "99.9"], tokens: nominal, llm: true}
  whisper: {tokens: generated}
  qwen3-vl-235b-a22b: {name: Qwen3-VL-235B-A22B, aliases: [VLM, Qwen3-VL-235B-A22B-Instruct]}
  qwen3.6-27b: {aliases: [agentic edge]}
  wan-2.2-t2v-a14b: {aliases: [text to video]}
  e2e-rag-db: {aliases: [end to end vector-database]}
  e2e-rag-qna: {aliases: [end to end question-answering]}
  stable-diffusion-xl: {name: Stable Diffusion XL, aliases: [sdxl]}
  resnet: {aliases: [resnet50]}
  retinanet: {}
  yolo: {targets: ["95", "99"]}
  pointpainting: {}
  3d-unet: {targets: ["99", "99.9"]}
  bert: {targets: ["99", "99.9"]}
  dlrm-v2: {targets: ["99", "99.9"]}
  dlrm-v3: {}
  rgat: {}
  # InferenceX's other models, with its short keys and display names.
  llama3.3-70b: {name: Llama 3.3 70B, tokens: generated, llm: true, aliases: [llama70b, Llama-3.3-70B-Instruct]}
  deepseek-v4-pro: {name: DeepSeek-V4-Pro, tokens: generated, llm: true, aliases: [dsv4, dsv4pro]}
  qwen3.5-397b-a17b: {name: Qwen3.5-397B-A17B, tokens: generated, llm: true, aliases: [qwen3.5, Qwen-3.5-397B-A17B]}
  kimi-k2.5: {name: Kimi-K2.5, tokens: generated, llm: true, aliases: [kimik2.5]}
  kimi-k2.6: {tokens: generated, llm: true, aliases: [kimik2.6]}
  kimi-k2.7-code: {tokens: generated, llm: true, aliases: [kimik2.7, kimik2.7-code]}
  kimi-k3: {tokens: generated, llm: true, aliases: [kimik3]}
  minimax-m2.5: {name: MiniMax-M2.5, tokens: generated, llm: true, aliases: [minimaxm2.5]}
  minimax-m2.7: {tokens: generated, llm: true, aliases: [minimaxm2.7]}
  minimax-m3: {name: MiniMax-M3, tokens: generated, llm: true, aliases: [minimaxm3]}
  glm-5: {name: GLM-5, tokens: generated, llm: true, aliases: [glm5]}
  glm-5.1: {tokens: generated, llm: true, aliases: [glm5.1]}
  glm-5.2: {tokens: generated, llm: true, aliases: [glm5.2]}
  glm-5.3: {tokens: generated, llm: true, aliases: [glm5.3]}
  glm-5.3-flash: {tokens: generated, llm: true, aliases: [glm5.3flash]}
  deepseek-v4.1-flash: {tokens: generated, llm: true, aliases: [dsv41flash]}
  kimi-k3.1-pro: {tokens: generated, llm: true, aliases: [kimik3.1, Kimi-K3.1]}
  minimax-m3.1-flash: {tokens: generated, llm: true, aliases: [minimaxm31flash]}
  muse-spark-open: {tokens: generated, llm: true, aliases: [musespark]}
  qwen3.8-flash-next: {tokens: generated, llm: true, aliases: [qwen3.8next]}
  qwen3.8-27b: {tokens: generated, llm: true, aliases: [qwen3.827b]}
  # The same checkpoint, served without CUDA graphs. InferenceX keeps the two apart.
  qwen3.8-27b-eager: {tokens: generated, llm: true, aliases: [qwen3.827beager]}
  # ML.ENERGY's models that have another usual name. The rest keep their checkpoint's.
  llama3.1-70b: {name: Llama 3.1 70B, tokens: generated, llm: true, aliases: [Llama-3.1-70B-Instruct, Meta-Llama-3.1-70B-Instruct]}
  llama4-maverick: {name: Llama 4 Maverick, tokens: generated, llm: true, aliases: [Llama-4-Maverick-17B-128E-Instruct]}
  llama4-scout: {name: Llama 4 Scout, tokens: generated, llm: true, aliases: [Llama-4-Scout-17B-16E-Instruct]}
  deepseek-v3.1: {name: DeepSeek-V3.1, tokens: generated, llm: true}
  gpt-oss-20b: {name: gpt-oss-20b, tokens: generated, llm: true}
  mixtral-8x22b: {name: Mixtral 8x22B, tokens: generated, llm: true, aliases: [Mixtral-8x22B-Instruct-v0.1]}
  gemma-3-12b: {name: Gemma 3 12B, tokens: generated, llm: true, aliases: [gemma-3-12b-it]}
  gemma-3-27b: {name: Gemma 3 27B, tokens: generated, llm: true, aliases: [gemma-3-27b-it]}
  gemma-2-2b: {name: Gemma 2 2B, tokens: generated, llm: true, aliases: [gemma-2-2b-it]}
  gemma-2-9b: {name: Gemma 2 9B, tokens: generated, llm: true, aliases: [gemma-2-9b-it]}
  gemma-2-27b: {name: Gemma 2 27B, tokens: generated, llm: true, aliases: [gemma-2-27b-it]}
  qwen3-8b: {name: Qwen3-8B, tokens: generated, llm: true}
  qwen3-14b: {name: Qwen3-14B, tokens: generated, llm: true}
  qwen3-32b: {name: Qwen3-32B, tokens: generated, llm: true}
  # Models that open results and records name. A `family` takes in every name that starts with its key.
  llama2-7b: {name: Llama 2 7B, tokens: generated, llm: true, aliases: [Llama-2-7b-hf, Llama-2-7b-chat-hf]}
  llama3-8b: {name: Llama 3 8B, tokens: generated, llm: true, aliases: [Meta-Llama-3-8B, Meta-Llama-3-8B-Instruct]}
  llama3-70b: {name: Llama 3 70B, tokens: generated, llm: true, aliases: [Meta-Llama-3-70B, Meta-Llama-3-70B-Instruct]}
  llama3.2-3b: {name: Llama 3.2 3B, tokens: generated, llm: true, aliases: [Llama-3.2-3B-Instruct]}
  efficientnet: {name: EfficientNet, family: true}
  mobilenet-v1: {name: MobileNet V1, family: true}
  mobilenet-v2: {name: MobileNet V2, family: true}
  mobilenet-v3: {name: MobileNet V3, family: true}
  mobilebert: {name: MobileBERT, family: true}
  obert: {name: oBERT, family: true}
