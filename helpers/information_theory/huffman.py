"""The shortest prefix code for known frequencies, and how to write and read with it."""

import heapq
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from helpers._input import Numbers, as_non_negative


def huffman_code(counts: Numbers) -> dict[Any, str]:
    """A codeword for each symbol, found by merging the two rarest groups repeatedly.

    `counts` gives each symbol's count or probability. If two or more symbols occur,
    and all do, the mean length L satisfies ``H <= L < H + 1``. A symbol with a count
    of 0 still gets a codeword. A lone symbol gets "0": the empty word would meet the
    bound, but would not record how long the message is.

    Examples
    --------
    >>> huffman_code({"sun": 4, "cloud": 2, "rain": 1, "snow": 1})
    {'sun': '0', 'cloud': '10', 'rain': '110', 'snow': '111'}
    """
    weights = _symbol_weights(counts)
    code = dict.fromkeys(weights, "")
    groups = [(weight, k, [s]) for k, (s, weight) in enumerate(weights.items())]
    heapq.heapify(groups)  # k breaks ties, so that the code is always the same
    for k in range(len(weights), 2 * len(weights) - 1):
        rarest = heapq.heappop(groups), heapq.heappop(groups)
        for bit, (_, _, symbols) in zip("01", rarest):
            code |= {symbol: bit + code[symbol] for symbol in symbols}
        (a, _, first), (b, _, second) = rarest
        heapq.heappush(groups, (a + b, k, first + second))
    return {symbol: word or "0" for symbol, word in code.items()}


def encode(message: Iterable[Any], code: Mapping[Any, str]) -> str:
    """The codewords of a message's symbols, joined into one string of bits.

    Examples
    --------
    >>> encode("abca", {"a": "0", "b": "10", "c": "11"})
    '010110'
    """
    _require_prefix_code(code)
    try:
        return "".join(code[symbol] for symbol in message)
    except KeyError as error:
        raise ValueError(f"the code has no word for the symbol {error}") from None


def decode(bits: str, code: Mapping[Any, str]) -> list[Any]:
    """The symbols that `bits` spells: read until the bits form a codeword, and repeat.

    Examples
    --------
    >>> "".join(decode("010110", {"a": "0", "b": "10", "c": "11"}))
    'abca'
    """
    _require_prefix_code(code)
    symbol_of = {word: symbol for symbol, word in code.items()}
    message, word = [], ""
    for bit in bits:
        word += bit
        if word in symbol_of:
            message.append(symbol_of[word])
            word = ""
    if word:
        raise ValueError(
            f"no codeword matches the bits from {len(bits) - len(word)} on"
        )
    return message


def _symbol_weights(counts: Any) -> dict[Any, float]:
    """A mapping or Series of counts as a dict. A sequence is keyed by position."""
    weights = as_non_negative(counts, "counts")
    if weights.ndim != 1 or not weights.any():
        raise ValueError("counts needs one number for each symbol, not all of them 0")
    labelled = isinstance(counts, Mapping | pd.Series)
    symbols = list(counts.keys() if labelled else range(len(weights)))
    if len(set(symbols)) < len(symbols):
        raise ValueError("counts lists a symbol more than once")
    return dict(zip(symbols, weights))


def _require_prefix_code(code: Mapping[Any, str]) -> None:
    """Refuse a code that could be read in two ways."""
    words = sorted(code.values())
    if not all(word and set(word) <= {"0", "1"} for word in words):
        raise ValueError("each codeword must be a non-empty string of 0s and 1s")
    for word, following in zip(words, words[1:]):
        if following.startswith(word):
            raise ValueError(f"not a prefix code: {following} begins with {word}")
