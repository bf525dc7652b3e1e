# `implies_for_llm` is the engine that a language-model run on this one must have used.
engines:
  tensorrt: {name: TensorRT, implies_for_llm: tensorrt-llm}
  tensorrt-llm: {name: TensorRT-LLM, aliases: [TRTLLM, TRT-LLM, TRTLLM-rubin], called: [TRT]}
  vllm: {name: vLLM, aliases: [vLLM-CentML]}
  sglang: {name: SGLang, called: [SGL]}
  amd-atom: {name: AMD ATOM, aliases: [ATOM]}
  nvidia-dynamo: {name: NVIDIA Dynamo, aliases: [Dynamo, Dell Dynamo]}
  tilert: {name: TileRT}
  llm-d: {name: llm-d}
  llama-cpp: {name: llama.cpp}
  pytorch: {name: PyTorch}
  tensorflow: {name: TensorFlow, aliases: [tf]}
  tflite: {name: TensorFlow Lite, aliases: [tflite]}
  flax: {name: Flax}
  onnx-runtime: {name: ONNX Runtime, aliases: [onnxruntime]}
  openvino: {name: OpenVINO}
  deepsparse: {name: DeepSparse}
  shark-ai: {name: shark-ai}
  xdit: {name: xDiT, aliases: [xfuser]}
  mango-llmboost: {name: Mango LLMBoost, aliases: [Mango LLMBoost AI Enterprise Platform], called: [LLMBoost]}
  krai-kilt: {name: KRAI KILT, aliases: [KRAI Inference Library Technology]}
  krai-kiss-v: {name: KRAI KISS-V, aliases: [KISS-V]}
  krai-gentic: {name: KRAI Gentic}
  untether-imaigine: {name: UntetherAI imAIgine SDK}
  thestage-ai: {name: TheStageAI}
  atlas: {name: Atlas}

# Found in software strings, but not engines: toolkits, drivers, systems, harnesses and placeholders.
other_software:
  [CUDA, cuDNN, Driver, ROCm, Jetpack, RHEL, OpenShift, Ubuntu, Triton, aiter, FAISS, MLCommons endpoints,
   MLPerf Inference, TODO, N/A]
