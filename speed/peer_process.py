"""One peer, in the peers' own environment: ``peer_process.py PEER FOLDER [QUESTION]``.

With a question it answers and exits. Without, it takes one JSON request a line and replies with the seconds it took.
"""

import json
import sys
import time

EMBEDDER = "Xenova/all-MiniLM-L6-v2"


class Quilmem:
    def __init__(self, folder):
        from agentmem import Memory

        self.memory = Memory(f"{folder}/memory.db")

    def load(self, statements):
        for statement in statements:
            self.memory.add(type="decision", title=statement, content=statement)

    def scan(self, _):
        from agentmem import detect_conflicts

        detect_conflicts(self.memory._conn)


class Mem0:
    def __init__(self, folder):
        from mem0 import Memory
        from mem0.utils.factory import EmbedderFactory

        EmbedderFactory.provider_to_class["huggingface"] = "__main__.MiniLM"
        vectors = {"provider": "qdrant", "config": {"path": f"{folder}/qdrant", "embedding_model_dims": 384}}
        unused_llm = {"provider": "openai", "config": {"api_key": "none"}}
        config = {"embedder": {"provider": "huggingface"}, "llm": unused_llm, "vector_store": vectors}
        self.memory = Memory.from_config(config)

    def load(self, statements):
        self.memory.add([{"role": "user", "content": each} for each in statements], user_id="team", infer=False)

    def search(self, question):
        self.memory.search(question, top_k=5, filters={"user_id": "team"})


class MiniLM:
    """Gives mem0 the embedding model that inforce uses, so that neither needs PyTorch or a key."""

    def __init__(self, config):
        from onnxruntime import InferenceSession, SessionOptions
        from tokenizers import Tokenizer

        self.config, options = config, SessionOptions()
        options.intra_op_num_threads = 1
        self.tokenizer = Tokenizer.from_file(f"{sys.prefix}/model/tokenizer.json").compile()
        self.session = InferenceSession(f"{sys.prefix}/model/onnx/model_quantized.onnx", options)

    def embed(self, text, memory_action=None):
        import numpy as np

        tokens = np.array([self.tokenizer.encode(text, padding=None).ids], np.int64)
        inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        mean = self.session.run(None, inputs)[0].mean(axis=(0, 1))
        return (mean / np.linalg.norm(mean)).tolist()


def main(name, folder, question=None):
    replies, sys.stdout = sys.stdout, sys.stderr
    peer = {"quilmem": Quilmem, "mem0": Mem0}[name](folder)
    if question:
        peer.search(question)
        return
    for line in sys.stdin:
        method, argument = json.loads(line)
        start = time.perf_counter()
        getattr(peer, method)(argument)
        print(time.perf_counter() - start, file=replies, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
