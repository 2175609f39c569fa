"""Ten-sided dice that come from a seed and a counter, so that undo is never a reroll."""

from hashlib import blake2b

from tactic.core.record import record

_FACES = bytes(byte % 10 + 1 for byte in range(256))
_UNEVEN = bytes(range(250, 256))


@record
class Dice:
    """`given` holds faces that the table supplied. They are used before the seed's."""

    seed: int
    rolled: int = 0
    given: tuple[int, ...] = ()

    def roll(self, number: int, *, use_given: bool = True) -> tuple[tuple[int, ...], "Dice"]:
        if not self.given:
            return self._draw(number), Dice(self.seed, self.rolled + 1)
        given = self.given[:number] if use_given else ()
        faces = given + self._draw(number - len(given))
        return faces, Dice(self.seed, self.rolled + 1, self.given[len(given) :])

    def _draw(self, number: int) -> tuple[int, ...]:
        # A hash, unlike `random`, is the same in every Python and gives no hint of the seed.
        faces, block = b"", 0
        while len(faces) < number:
            digest = blake2b(b"%d/%d/%d" % (self.seed, self.rolled, block)).digest()
            faces, block = faces + digest.translate(_FACES, _UNEVEN), block + 1
        return tuple(faces[:number])
