"""ONNX Runtime, set up to be quiet and to use no thread but its caller's."""

import os
from pathlib import Path
from typing import Any

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read as the library loads

import onnxruntime

_LEVELS = onnxruntime.GraphOptimizationLevel
_KEPT_APART = "session.optimized_model_external_initializers"
_LARGER_THAN_ANY_LAYER = 8_000_000


def open_session(graph: Path) -> Any:
    options = _options()
    options.graph_optimization_level = _LEVELS.ORT_DISABLE_ALL  # `optimise` did it once
    return onnxruntime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])


def optimise(graph: bytes, target: Path, words: str) -> None:
    """Write the graph, and beside it its table of words: that file is mapped, so only the rows in use take memory."""
    options = _options()
    options.graph_optimization_level = _LEVELS.ORT_ENABLE_EXTENDED  # the next level ties the file to this processor
    options.optimized_model_filepath = str(target)
    options.add_session_config_entry(f"{_KEPT_APART}_file_name", words)
    options.add_session_config_entry(f"{_KEPT_APART}_min_size_in_bytes", str(_LARGER_THAN_ANY_LAYER))
    onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def _options() -> Any:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # both keep memory for every length they meet
    options.log_severity_level = 4
    return options
