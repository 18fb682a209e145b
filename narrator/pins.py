"""The models that wizardkit names by default, each at the revision that was measured."""

from typing import NamedTuple


class Pin(NamedTuple):
    revision: str
    size: float
    """Of the download, in bytes, so that a person can be asked before the hub is."""


PINS = {
    "HuggingFaceTB/SmolLM3-3B": Pin("fcdab600285a1a9288ed2b08a38e2499bb9cca79", 6168e6),
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": Pin("31b70e2e869a7173562077fd711b654946d38674", 3426e6),
    "HuggingFaceTB/SmolLM2-360M-Instruct": Pin("a10cc1512eabd3dde888204e902eca88bddb4951", 727e6),
    "HuggingFaceTB/SmolLM2-135M": Pin("93efa2f097d58c2a74874c7e644dbc9b0cee75a2", 272e6),
    "sentence-transformers/all-mpnet-base-v2": Pin("e8c3b32edf5434bc2275fc9bab85f82640a19130", 439e6),
    "MoritzLaurer/deberta-v3-large-zeroshot-v2.0": Pin("cf44676c28ba7312e5c5f8f8d2c22b3e0c9cdae2", 879e6),
}
