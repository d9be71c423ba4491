"""Every size and format of the icon, drawn from the one SVG."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from rolegend_desktop.assets import resource
from rolegend_desktop.ui.kit.theme import LIGHT

_SIZES = (16, 24, 32, 48, 64, 128, 256, 512)
_MAC_MARGIN = 100 / 1024  # Apple's icon grid leaves this much clear on each side.


def draw(size: int, margin: float = 0) -> Image.Image:
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    inset = size * margin
    with QPainter(image) as painter:
        area = QRectF(inset, inset, size - 2 * inset, size - 2 * inset)
        QSvgRenderer(str(resource("icons", "rolegend.svg"))).render(painter, area)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))


def write_pngs(folder: Path) -> None:
    for size in _SIZES:
        draw(size).save(folder / f"{size}x{size}.png")


def write_ico(path: Path) -> Path:
    *smaller, largest = [draw(size) for size in _SIZES if size <= 256]
    largest.save(path, append_images=smaller)
    return path


def write_icns(path: Path) -> Path:
    draw(1024, _MAC_MARGIN).save(path, append_images=[draw(size, _MAC_MARGIN) for size in _SIZES])
    return path


def write_banner(path: Path) -> None:
    """The side of the Windows installer's first and last pages, at twice its size."""
    banner, icon = Image.new("RGB", (328, 628), LIGHT.window), draw(232)
    banner.paste(icon, (48, 110), icon)
    banner.save(path)
