# The names that sources use, and the ids they mean. A name matches only when it equals the entry's
# name or one of its aliases, apart from case, punctuation and trademark signs.
# `called` is what else people call it, and `priced_as` the plain name by which suppliers mean this form.
# `implies` lists interconnects that come with the part; they are linked as inferred.
# `node` is the devices on one board or tray, and `rack` those of a rack that is one NVLink domain.
# "InferenceX h100" is what that source means by its key; elsewhere a bare "h100" names no one part.
accelerators:
  nvidia-h100-sxm: {name: NVIDIA H100 SXM, vendor: nvidia, node: 8, implies: [nvlink-4], aliases: [NVIDIA H100-SXM-80GB, NVIDIA H100 80GB HBM3, InferenceX h100], called: [HGX H100]}
  # ML.ENERGY's version 3 says H100, and its data card names no form factor.
  nvidia-h100-unstated: {name: "NVIDIA H100, form not stated", vendor: nvidia, aliases: [ML.ENERGY H100]}
  nvidia-h100-pcie: {name: NVIDIA H100 PCIe, vendor: nvidia, aliases: [NVIDIA H100-PCIe-80GB]}
  nvidia-h100-nvl: {name: NVIDIA H100 NVL, vendor: nvidia, aliases: [NVIDIA H100-NVL-94GB]}
  nvidia-h200-sxm:
    name: NVIDIA H200 SXM
    vendor: nvidia
    node: 8
    implies: [nvlink-4]
    aliases: [DCGM NVIDIA H200, NVIDIA H200-SXM-141GB, Virtualized NVIDIA H200-SXM-141GB, InferenceX h200]
    called: [HGX H200]
    priced_as: H200
    variants: {NVIDIA H200-SXM-141GB-CTS: "custom cooling, rated 1,000 W"}
  nvidia-h200-nvl: {name: NVIDIA H200 NVL, vendor: nvidia, aliases: [NVIDIA H200-NVL-141GB]}
  nvidia-gh200-96gb: {name: NVIDIA GH200 96GB, vendor: nvidia, aliases: [NVIDIA GH200 Grace Hopper Superchip 96GB]}
  nvidia-gh200-144gb: {name: NVIDIA GH200 144GB, vendor: nvidia, aliases: [NVIDIA GH200 Grace Hopper Superchip 144GB]}
  nvidia-b200: {name: NVIDIA B200, vendor: nvidia, node: 8, implies: [nvlink-5], aliases: [NVIDIA B200-SXM-180GB, InferenceX b200, ML.ENERGY B200], called: [HGX B200]}
  nvidia-b300: {name: NVIDIA B300, vendor: nvidia, node: 8, implies: [nvlink-5], aliases: [NVIDIA B300-SXM-270GB, InferenceX b300], called: [HGX B300, B300 Blackwell Ultra]}
  nvidia-gb200: {name: NVIDIA GB200, vendor: nvidia, node: 4, rack: 72, implies: [nvlink-5], aliases: [InferenceX gb200], called: [GB200 NVL72]}
  nvidia-gb300: {name: NVIDIA GB300, vendor: nvidia, node: 4, rack: 72, implies: [nvlink-5], aliases: [InferenceX gb300], called: [GB300 NVL72]}
  nvidia-vr200: {name: NVIDIA Vera Rubin, vendor: nvidia, implies: [nvlink-6], aliases: [NVIDIA VR200, NVIDIA VeraRubin, InferenceX vr200], called: [Vera Rubin NVL72]}
  nvidia-gb10: {name: NVIDIA GB10, vendor: nvidia}
  nvidia-a100-80gb-sxm4: {name: NVIDIA A100 80GB SXM4, vendor: nvidia, node: 8, implies: [nvlink-3], aliases: [NVIDIA A100-SXM-80GB, NVIDIA A100-SXM4-80GB]}
  nvidia-a100-40gb-sxm4: {name: NVIDIA A100 40GB SXM4, vendor: nvidia, node: 8, implies: [nvlink-3], aliases: [NVIDIA A100-SXM4-40GB]}
  nvidia-rtx-6000-ada: {name: NVIDIA RTX 6000 Ada, vendor: nvidia, aliases: [NVIDIA RTX 6000 Ada Generation]}
  nvidia-l4: {name: NVIDIA L4, vendor: nvidia, aliases: [NVIDIA L4-PCIe-24GB]}
  nvidia-l40s: {name: NVIDIA L40S, vendor: nvidia}
  nvidia-t4: {name: NVIDIA T4, vendor: nvidia, aliases: [Tesla T4, NVIDIA Tesla T4]}
  nvidia-gtx-1650-ti: {name: NVIDIA GeForce GTX 1650 Ti, vendor: nvidia}
  nvidia-rtx-4090: {name: NVIDIA GeForce RTX 4090, vendor: nvidia}
  nvidia-rtx-a5000: {name: NVIDIA RTX A5000, vendor: nvidia, aliases: [NVIDIA RTX A5000 GPU], called: [A5000]}
  nvidia-rtx-2000e-ada: {name: NVIDIA RTX 2000E Ada, vendor: nvidia, aliases: [NVIDIA RTX-2000E-Ada-16GB]}
  nvidia-rtx-4000-ada: {name: NVIDIA RTX 4000 Ada, vendor: nvidia, aliases: [NVIDIA RTX 4000 Ada-PCIe-20GB]}
  nvidia-rtx-pro-4500-blackwell: {name: NVIDIA RTX PRO 4500 Blackwell, vendor: nvidia, aliases: [NVIDIA RTX PRO 4500 Blackwell-PCIe-32GB]}
  nvidia-rtx-pro-4500-blackwell-server: {name: NVIDIA RTX PRO 4500 Blackwell Server Edition, vendor: nvidia}
  nvidia-rtx-pro-6000-blackwell-server: {name: NVIDIA RTX PRO 6000 Blackwell Server Edition, vendor: nvidia, aliases: [InferenceX rtx6000pro], called: [RTX PRO 6000 S, RTX PRO 6000 Server]}
  nvidia-jetson-agx-orin-64gb: {name: NVIDIA Jetson AGX Orin 64GB, vendor: nvidia, aliases: [NVIDIA Jetson AGX Orin 64G]}
  nvidia-jetson-agx-thor-128gb: {name: NVIDIA Jetson AGX Thor 128GB, vendor: nvidia, aliases: [NVIDIA Jetson AGX Thor 128G]}
  amd-instinct-mi300x:
    name: AMD Instinct MI300X
    vendor: amd
    node: 8
    implies: [amd-infinity-fabric-link]
    aliases: [AMD Instinct MI300X 192GB HBM3, AMD Instinct MI300X-NPS1-SPX-192GB-750W, AMD MI300X-NPS1-SPX-192GB-750W, InferenceX mi300x]
  amd-instinct-mi325x: {name: AMD Instinct MI325X, vendor: amd, node: 8, implies: [amd-infinity-fabric-link], aliases: [AMD Instinct MI325X 256GB HBM3e, InferenceX mi325x]}
  amd-instinct-mi350p: {name: AMD Instinct MI350P, vendor: amd}
  amd-instinct-mi350x: {name: AMD Instinct MI350X, vendor: amd, node: 8, implies: [amd-infinity-fabric-link], aliases: [AMD Instinct MI350X 288GB HBM3e]}
  amd-instinct-mi355x: {name: AMD Instinct MI355X, vendor: amd, node: 8, implies: [amd-infinity-fabric-link], aliases: [AMD Instinct MI355X 288GB HBM3e, InferenceX mi355x]}
  intel-arc-140t: {name: Intel Arc 140T, vendor: intel, aliases: [Intel Arc 140T GPU]}
  intel-arc-pro-b50: {name: Intel Arc Pro B50, vendor: intel}
  intel-arc-pro-b60: {name: Intel Arc Pro B60, vendor: intel}
  intel-arc-pro-b70: {name: Intel Arc Pro B70, vendor: intel}
  # Two B60 chips on one card. Submitters count cards, so this is not the B60.
  intel-arc-pro-b60-dual:
    name: MAXSUN Intel Arc Pro B60 Dual
    vendor: intel
    aliases: [MS-Intel Arc Pro B60 Dual 48G Turbo, "[MAXSUN] MS-Intel Arc Pro B60 Dual 48G Turbo"]
  google-tpu-v5e: {name: Google TPU v5e, vendor: google, aliases: [TPU v5e]}
  google-tpu-v6e: {name: Google TPU v6e, vendor: google, aliases: [TPU v6, TPU v6e, TPU Trillium], called: [Trillium]}
  google-tpu-v7: {name: Google TPU7x, vendor: google, aliases: [TPU7x, InferenceX tpuv7], called: [TPU v7, Ironwood]}
  openai-jalapeno: {name: Jalapeno, vendor: other, aliases: [InferenceX jalapeno]}
  untether-speedai240-preview: {name: UntetherAI speedAI240 Preview, vendor: other}
  untether-speedai240-slim: {name: UntetherAI speedAI240 Slim, vendor: other}
