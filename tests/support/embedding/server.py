"""An OpenAI-compatible /embeddings endpoint on loopback, over real models from Hugging Face.

Usage: server.py PORT CACHE_FILE, or server.py --fetch MODEL.
Vectors are kept in the cache file, so that a benchmark is slow only once.
"""

import functools
import json
import sqlite3
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy

MAX_TOKENS = 256  # As all-MiniLM-L6-v2's own configuration has it.


def onnx_model(name):
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession, SessionOptions
    from tokenizers import Tokenizer

    name, _, variant = name.partition(":")
    options = SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = InferenceSession(hf_hub_download(name, f"onnx/{variant or 'model'}.onnx"), options)
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)

    def embed(text):
        ids = numpy.array([tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
        return session.run(None, inputs)[0][0].mean(axis=0)

    return lambda texts: map(embed, texts)


@functools.cache
def model(name):
    if name.startswith("Xenova/"):
        return onnx_model(name)
    from sentence_transformers import SentenceTransformer

    transformer = SentenceTransformer(name, device="cpu", model_kwargs={"dtype": "bfloat16"})
    return functools.partial(transformer.encode, batch_size=8)


if sys.argv[1] == "--fetch":
    model(sys.argv[2])
    sys.exit()

cache = sqlite3.connect(sys.argv[2], check_same_thread=False)
cache.executescript("PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS vectors (model, text, vector, UNIQUE (model, text))")
turn = threading.Lock()


def vectors(name, texts):
    def cached(text):
        return cache.execute("SELECT vector FROM vectors WHERE model = ? AND text = ?", (name, text)).fetchone()

    with turn, cache:
        missing = [text for text in set(texts) if not cached(text)]
        for text, vector in zip(missing, model(name)(missing) if missing else []):
            cache.execute("INSERT INTO vectors VALUES (?, ?, ?)", (name, text, vector.tobytes()))
        return [numpy.frombuffer(cached(text)[0], numpy.float32).tolist() for text in texts]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def reply(self, value):
        body = json.dumps(value).encode()
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        self.reply({"ready": True})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        rows = enumerate(vectors(request["model"], request["input"]))
        self.reply({"data": [{"index": index, "embedding": vector} for index, vector in rows]})

    def log_message(self, *_):
        pass


ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
