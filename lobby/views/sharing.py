from functools import lru_cache

import segno


@lru_cache(maxsize=256)
def qr_code(link: str) -> str:
    """As the address of an image. It is remembered, since a live page asks again and again."""
    return segno.make_qr(link).svg_data_uri(scale=6, light="#fff")
