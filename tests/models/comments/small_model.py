"""Makes a real GGUF from SmolLM2's published weights, for the tests and the benchmark.

    python tests/models/comments/small_model.py [135M|360M|1.7B]

prints the file's path. It downloads and converts only the first time.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import cached_assets_path, snapshot_download
from safetensors import deserialize


def small_model(size):
    target = cached_assets_path("coursebot") / f"smollm2-{size}-instruct-q8_0.gguf"
    if not target.exists():
        wanted = ["config.json", "tokenizer*.json", "model.safetensors"]
        source = snapshot_download(f"HuggingFaceTB/SmolLM2-{size}-Instruct", allow_patterns=wanted)
        partial = target.with_suffix(".partial")
        convert(Path(source), partial)
        partial.replace(target)
    return target


def convert(source, target):
    config, tokenizer, chat = (
        json.loads((source / f"{name}.json").read_text("utf-8"))
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    writer = gguf.GGUFWriter(target, "llama")
    describe_network(writer, config)
    describe_tokenizer(writer, config, tokenizer)
    writer.add_chat_template(chat["chat_template"])
    add_weights(writer, config, source / "model.safetensors")
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def describe_network(writer, config):
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def describe_tokenizer(writer, config, tokenizer):
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def add_weights(writer, config, path):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    q8 = gguf.GGMLQuantizationType.Q8_0
    for name, tensor in sorted(deserialize(path.read_bytes())):
        bfloat16 = np.frombuffer(tensor["data"], np.uint8)
        weights = gguf.dequantize(bfloat16, gguf.GGMLQuantizationType.BF16).reshape(tensor["shape"])
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring dimensions; these weights pair the two halves.
            halves = weights.reshape(count, 2, -1, weights.shape[1])
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        renamed = names.get_name(name, try_suffixes=(".weight",))
        if weights.ndim == 1:
            writer.add_tensor(renamed, weights)
        else:
            writer.add_tensor(renamed, gguf.quantize(weights, q8), raw_dtype=q8)


if __name__ == "__main__":
    print(small_model(sys.argv[1] if len(sys.argv) > 1 else "135M"))
