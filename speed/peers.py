"""The peers' own environment, and a handle on one of them."""

import json
import os
import select
import subprocess
import sys
from pathlib import Path

from speed import peer_process

ENVIRONMENT = Path(__file__).resolve().parent.parent / ".tools" / "peers"
PINS = ["quilmem==0.2.5", "mem0ai==2.2.1", "onnxruntime==1.32.0", "tokenizers==1.0.0", "huggingface-hub==2.8.0"]


def install():
    if (ENVIRONMENT / "model" / "tokenizer.json").exists():
        return
    files = ["onnx/model_quantized.onnx", "tokenizer.json"]
    for command in (
        [sys.executable, "-m", "venv", ENVIRONMENT],
        [ENVIRONMENT / "bin/pip", "install", "--quiet", *PINS],
        [ENVIRONMENT / "bin/hf", "download", peer_process.EMBEDDER, *files, "--local-dir", ENVIRONMENT / "model"],
    ):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


class Peer:
    def __init__(self, name, scratch):
        self.folder = scratch / name
        self.folder.mkdir()
        self.command = [ENVIRONMENT / "bin/python", peer_process.__file__, name, self.folder]
        quiet = {"MEM0_TELEMETRY": "False", "ORT_DISABLE_TELEMETRY": "1", "HF_HUB_OFFLINE": "1"}
        self.environment = os.environ | quiet | {"HOME": str(self.folder), "MEM0_DIR": str(self.folder)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self._process = subprocess.Popen(self.command, env=self.environment, text=True, **pipes)

    def seconds(self, method, argument=None, cut_off=None):
        """A call that is cut off counts as that long, and ends the peer."""
        print(json.dumps([method, argument]), file=self._process.stdin, flush=True)
        if select.select([self._process.stdout], [], [], cut_off)[0]:
            return float(self._process.stdout.readline())
        self._process.kill()
        return cut_off

    def close(self):
        self._process.communicate()
