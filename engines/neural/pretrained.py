"""Loading a pretrained BERT encoder from its folder."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from engines.errors import LecternError


def load_encoder(folder: Path, number_type: Any = "float32") -> Any:
    import transformers

    from engines.neural.attention import registered

    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    with reading(folder):
        return transformers.BertModel.from_pretrained(
            folder,
            local_files_only=True,
            use_safetensors=True,
            # Windows can't remove or replace a file while it is mapped into memory.
            disable_mmap=True if sys.platform == "win32" else None,
            add_pooling_layer=False,
            dtype=number_type,
            attn_implementation=registered(),
        )


def load_tokenizer(folder: Path) -> Any:
    from tokenizers import Tokenizer

    with reading(folder):
        tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
    tokenizer.no_padding()
    return tokenizer


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    from safetensors import SafetensorError

    try:
        yield
    except (OSError, ValueError, SafetensorError) as error:
        raise LecternError(f"The model in {folder} is damaged. Delete that folder to fetch it anew.") from error
