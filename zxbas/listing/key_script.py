"""Keys as people write them: scripts of typed keys, and the names of keys to hold."""

import re
from functools import lru_cache

from zxbas.interpreter import Keys, keyboard
from zxbas.listing.escapes import to_codes

_KEY = re.compile(r"\\n|\r\n?|\\\{[0-9]{1,3}\}|.", re.DOTALL)
_NAMED = (*keyboard.MATRIX, *keyboard.JOYSTICK)


def read_script(script: str) -> tuple[int, ...]:
    return tuple(map(_code, _KEY.findall(script)))


@lru_cache(maxsize=512)
def _code(key: str) -> int:
    if key in ("\\n", "\n", "\r", "\r\n"):
        return keyboard.ENTER
    if digits := key[2:-1]:
        if int(digits) > keyboard.ESCAPE:
            raise ValueError(f"there is no key {key}")
        return int(digits)
    codes = key.encode() if key.isascii() else to_codes(key)
    if len(codes) != 1:
        raise ValueError(f"{key!r} is not a key of the Spectrum")
    return codes[0]


def write_script(codes: tuple[int, ...]) -> str:
    def written(code: int) -> str:
        is_plain = 32 < code < 127 and code != ord("\\")
        return chr(code) if is_plain else "\\n" if code == keyboard.ENTER else f"\\{{{code}}}"

    return re.sub(r"(?<=.)\\\{32\}(?=.)", " ", "".join(map(written, codes)))


def keys_named(name: str) -> Keys:
    """The keys to hold for a character, or for a name such as `space`, `caps` or `fire`."""
    if len(name) > 1 and name.lower() in _NAMED:
        return frozenset([name.lower()])
    codes = read_script(name)
    if len(codes) != 1 or codes[0] not in keyboard.ALL_KEYS:
        names = ", ".join(other for other in _NAMED if len(other) > 1)
        raise ValueError(f"cannot hold {name!r}; give one character, or one of {names}")
    return keyboard.ALL_KEYS[codes[0]]
