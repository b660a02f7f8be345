"""A quick first cut of PGN's bytes, which leaves little for the tokens' pattern to scan.

Most lines of tags recur, and most movetexts are only moves and a result.
"""

from typing import Final

import numpy as np

from analytics.results.coded import Ints

RESULTS: Final = ("1-0", "0-1", "1/2-1/2")
COMPARED_BYTES: Final = 48
"""A longer stretch is not looked for among the others."""

_MASKS: Final = (255 * np.tri(COMPARED_BYTES + 1, COMPARED_BYTES, -1, np.uint8)).view("<u8").T
"""For each word of a stretch, and then by the stretch's size, the bits that are part of it."""
_MIXER: Final = np.uint64(0x9E3779B97F4A7C15)
_SLOT_BITS: Final = 20


class Stretches:
    """One begins at each line that opens with `[`, and at the line after it if that is `1...`."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._bytes = np.frombuffer(data, np.uint8)
        self._words = np.ndarray(max(len(data) - 7, 0), "<u8", data, strides=(1,))
        """The eight bytes from each byte on, as one number."""
        self.newlines = np.flatnonzero(self._bytes == ord("\n"))
        initials = self._bytes.take(self.newlines + 1, mode="clip")
        # Empty lines go with the line before them.
        is_full = initials != ord("\n")
        lines, initials = self.newlines[is_full] + 1, initials[is_full]
        begins = initials == ord("[")
        begins[1:] |= begins[:-1] & (initials[1:] == ord("1"))
        self.starts = np.append(0, lines[begins])
        self.ends = np.append(self.starts[1:], len(data))

    def plain_movetexts(self) -> tuple[Ints, Ints]:
        """The stretches that are only moves and then a result, and which of `RESULTS` each has."""
        text = self._bytes
        found = 1 + np.flatnonzero(text.take(self.starts[1:-1]) == ord("1"))
        found = found[self.ends[found] - self.starts[found] >= 10]
        starts, ends = self.starts[found], self.ends[found]
        # These may open a comment or a tag, or be part of a result. Only the last one is allowed.
        is_sign = text == ord("-")
        for sign in filter(self._data.__contains__, b"*[{;%"):
            is_sign |= text == sign
        signs = np.flatnonzero(is_sign)
        is_special = (text.take(signs) != ord("-")) | (
            text.take(signs + 1, mode="clip") | 1 == ord("1")
        )
        special = np.append(signs[is_special], len(text))
        first = np.searchsorted(special, starts)
        ends = ends - 1 - (text[ends - 2] == ord("\n"))
        results = np.full(len(found), -1)
        tails = self._words[ends - 8]
        for number, result in enumerate(RESULTS):
            tail = tails >> np.uint64(8 * (7 - len(result)))
            for space in " \n":
                results[tail == int.from_bytes(f"{space}{result}".encode(), "little")] = number
        is_plain = (results >= 0) & (special.take(first + 1, mode="clip") >= ends)
        return found[is_plain], results[is_plain]

    def twins(self) -> Ints:
        """For each stretch, one with the same bytes. Equal ones nearly always get the same.

        The last few stand alone, since the very last may be cut short.
        """
        sizes, own = self.ends - self.starts, np.arange(len(self.starts))
        short = np.flatnonzero(
            (sizes <= COMPARED_BYTES) & (self.ends + COMPARED_BYTES < len(self._data))
        )
        starts, sizes = self.starts.take(short), sizes.take(short)
        words, slots = [], np.zeros(len(short), np.uint64)
        for skipped in range(0, sizes.max(initial=0), 8):
            word = self._words[skipped:][starts]
            word &= _MASKS[skipped // 8].take(sizes)
            words.append(word)
            slots += word
            slots *= _MIXER
        slots >>= np.uint64(64 - _SLOT_BITS)
        table = np.empty(1 << _SLOT_BITS, np.int32)
        table[slots.view(np.int64)] = np.arange(len(short))
        others = table.take(slots.view(np.int64)).astype(np.intp)
        is_same = np.ones(len(short), bool)
        for word in words:  # Different stretches may share a slot.
            is_same &= word == word.take(others)
        own[short] = np.where(is_same, short.take(others), short)
        return own
