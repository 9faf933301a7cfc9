"""The compressor, against exact fractions, the project's own solutions and xz."""

import lzma
import tracemalloc
from collections import Counter
from fractions import Fraction
from math import log2
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest

from helpers.compression import (
    ContextModel,
    compress,
    compress_file,
    decode,
    decompress,
    decompress_file,
    encode,
)
from helpers.compression.files import FORMAT, HEADER, ROOM, SIGNATURE
from helpers.datasets import load_persuasion
from tests.exercises.stand_ins import shares_worked, worked

NOVEL = load_persuasion()

STORED = bytes.fromhex(
    "89423242010500100000000000000012c8cf90c372633e2fda01bb387692f736755e80de"
)
UNCODED = bytes.fromhex("89423242020500100000000000000005a2da4aa36d656c6f6e79ddcb0c")


def exact_bits(data, order, m):
    n, N, bits = Counter(), Counter(), 0
    for i, byte in enumerate(data):
        p = Fraction(1, 256)
        for context in (data[i - k : i] for k in range(min(order, i) + 1)):
            p = (n[context, byte] + m * p) / (N[context] + m)
            n[context, byte] += 1
            N[context] += 1
        bits -= log2(p)
    return bits


@pytest.mark.parametrize("order, m", [(0, 1), (2, 3), (5, 16)])
def test_the_code_has_the_ideal_length(order, m):
    text = NOVEL[:1500]
    code = encode(text, ContextModel(order, m))
    assert -0.01 < len(code) - exact_bits(text, order, m) / 8 < 1.01


@pytest.mark.parametrize(
    "data",
    [b"", b"\0", b"\xff", bytes(900), b"\xff" * 900, bytes(range(256)), NOVEL[:3000]],
    ids=lambda data: f"{len(data)} from {data[:1].hex()}",
)
def test_awkward_bytes_come_back(data):
    assert decompress(compress(data)) == data
    assert decode(encode(data, ContextModel()), len(data), ContextModel()) == data


def test_random_bytes_come_back_under_any_settings():
    rng = np.random.default_rng(0)
    for _ in range(150):
        alphabet = rng.choice([0, 255, *rng.bytes(200)][: rng.choice([2, 4, 202])], 99)
        data = bytes(alphabet[: rng.integers(100)].tolist())
        order, m = rng.integers(17), rng.choice([1, 2, 16, 65_535])
        assert decompress(compress(data, order=order, m=m)) == data
        code = encode(data, ContextModel(order, m, room=40))  # even if it is no shorter
        assert decode(code, len(data), ContextModel(order, m, room=40)) == data


def test_a_byte_of_vanishing_probability_comes_back():
    data = b"a" * 500 + b"b"
    assert decompress(compress(data, order=16, m=1)) == data


def test_halving_the_counts_keeps_both_sides_in_step(monkeypatch):
    text = NOVEL[:1000]
    unhalved = compress(text)
    monkeypatch.setattr("helpers.compression.model.MEMORY", 16)
    assert compress(text) != unhalved and decompress(compress(text)) == text


def test_the_whole_novel_is_smaller_than_xz_makes_it(tmp_path):
    """One pass only, as reading is the slower half. The size pins the format too."""
    (tmp_path / "novel").write_bytes(NOVEL)
    size = compress_file(tmp_path / "novel", tmp_path / "packed")
    assert size == (tmp_path / "packed").stat().st_size == 119_900
    assert size < len(lzma.compress(NOVEL, preset=6 | lzma.PRESET_EXTREME))


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_file_of_each_format_still_opens(version):
    """At order 16 this extract has more contexts than format 2 has room for."""
    packed = Path(__file__).with_name("compressed") / f"format_{version}.b2b"
    assert packed.read_bytes()[4] == version
    assert decompress(packed.read_bytes()) == NOVEL[:64_000]


def test_short_stored_files_still_open():
    assert decompress(STORED) == b"ripe, ripe, unripe"
    assert decompress(UNCODED) == b"melon"


def test_a_code_of_format_1_may_be_as_long_as_its_text():
    text = b"a"
    code = encode(text, ContextModel())
    body = HEADER.pack(SIGNATURE, 1, 5, 16, len(text), crc32(text)) + code
    assert len(code) == len(text)
    assert decompress(body + crc32(body).to_bytes(4)) == text


def test_no_file_grows_by_more_than_its_header_and_checksum():
    noise = np.random.default_rng(0).bytes(5000)
    for data in [noise, *(text[:k] for text in (noise, b"ab" * 9) for k in range(18))]:
        packed = compress(data)
        assert len(packed) <= len(data) + 24 and decompress(packed) == data


def test_memory_stops_growing_once_the_model_is_full(monkeypatch):
    monkeypatch.setitem(ROOM, FORMAT, 1000)
    noise = np.random.default_rng(0).bytes(10_000)
    tracemalloc.start()
    compress(noise)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50 * len(noise)  # with every context kept, it is over 600 times


@pytest.mark.parametrize("whole", [STORED, UNCODED], ids=["coded", "uncoded"])
def test_every_changed_bit_and_every_change_of_length_is_refused(whole):
    number, size = int.from_bytes(whole), len(whole)
    flipped = [(number ^ 1 << k).to_bytes(size) for k in range(8 * size)]
    for packed in [*flipped, *(whole[:k] for k in range(size)), whole + b"\0"]:
        with pytest.raises(ValueError, match="damaged"):
            decompress(packed)


@pytest.mark.parametrize(
    "place, value, words",
    [(4, 3, "format 3"), (5, 99, "order"), (8, 1, "not the code"), (16, 0, "original")],
)
def test_a_wrong_header_is_refused_even_with_a_right_checksum(place, value, words):
    body = bytearray(STORED[:-4])
    body[place] = value
    with pytest.raises(ValueError, match=words):
        decompress(body + crc32(body).to_bytes(4))


@pytest.mark.parametrize("data", [b"", b"ripe melons"])
def test_files_come_back_and_none_is_overwritten(tmp_path, data):
    text, packed, back = (tmp_path / name for name in ("text", "packed", "back"))
    text.write_bytes(data)
    compress_file(str(text), str(packed), order=2, m=3)
    assert decompress_file(packed, back) == len(data)
    for function, source in [(compress_file, text), (decompress_file, packed)]:
        with pytest.raises(FileExistsError, match="another name"):
            function(source, text)
    assert back.read_bytes() == text.read_bytes() == data


def test_a_foreign_file_is_refused_and_nothing_is_written(tmp_path):
    (tmp_path / "foreign").write_bytes(lzma.compress(b"melon"))
    with pytest.raises(ValueError, match="not written by helpers"):
        decompress_file(tmp_path / "foreign", tmp_path / "back")
    assert not (tmp_path / "back").exists()


@pytest.mark.parametrize("value", ["melon", 5, None, [1, 2], Path("melon")])
def test_only_bytes_are_taken(value):
    for function in (compress, decompress, lambda x: encode(x, ContextModel())):
        with pytest.raises(TypeError, match="must be bytes"):
            function(value)


def test_bad_settings_are_named():
    for name, values in {"order": (-1, 17, 2.0, True), "m": (0, 0.5, 2**16)}.items():
        for value in values:
            with pytest.raises(ValueError, match=f"{name} must be a whole number"):
                compress(b"melon", **{name: value})
    with pytest.raises(ValueError, match="room must be"):
        ContextModel(room=0)
    with pytest.raises(ValueError, match="length must be"):
        decode(b"melon", -1, ContextModel())


@shares_worked
def test_the_milestones_join_up_into_the_same_coder():
    _, space = worked("P3")
    code, text = space["code"], space["text"]
    assert code == encode(text, ContextModel())
    assert 0 <= len(code) - space["interpolated_bits"](text, 5, 16) / 8 < 1
