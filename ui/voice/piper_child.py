"""Runs a Piper voice in a process of its own: Piper is under the GPL, is large, and may crash.

Reads a line of JSON for each sentence, and answers with its rate, its length and its samples.
"""

import json
import os
import struct
import sys
from pathlib import Path

HEADER = struct.Struct("<II")
THREADS = 2  # of a Pi's four cores: the cameras need the rest


def main(model: str) -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not end up among the samples

    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.enable_cpu_mem_arena = THREADS, False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    voice = PiperVoice(onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]), config)
    for line in sys.stdin:
        text, speed = json.loads(line)
        chunks = voice.synthesize(text, SynthesisConfig(length_scale=config.length_scale / speed))
        samples = b"".join(chunk.audio_int16_bytes for chunk in chunks)
        answers.write(HEADER.pack(config.sample_rate, len(samples)) + samples)
        answers.flush()


if __name__ == "__main__":
    main(sys.argv[1])
