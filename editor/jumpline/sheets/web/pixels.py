"""An image as an address that holds it whole."""

import base64

import numpy as np
from PySide6.QtGui import QImage

from jumpline.sheets.pictures import encode_image

_QUALITY = 78


def data_address(image: QImage) -> str:
    """Return an image as a JPEG, or as a PNG if any of it is clear."""
    if _has_clear_parts(image):
        kind, data = "png", encode_image(image, "PNG", keep_clear=True)
    else:
        kind, data = "jpeg", encode_image(image, "JPEG", quality=_QUALITY)
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _has_clear_parts(image: QImage) -> bool:
    coloured = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return bool(np.frombuffer(coloured.constBits(), np.uint8)[3::4].min() < 255)
