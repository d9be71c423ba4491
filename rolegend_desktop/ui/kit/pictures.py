"""From a dropped, pasted or chosen picture to a small square one, and from that to a pixmap."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QMimeData, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPixmap

from rolegend_desktop.model.errors import UserError

SIDE = 384
MOST_MEGABYTES, MOST_MEGAPIXELS = 30, 50
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp")
_JPEG_QUALITY = 88

Source = Path | QImage


def picture_in(data: QMimeData | None, any_file: bool = False) -> Source | None:
    """`any_file` is for a place that takes only pictures, and so can say why a file isn't one."""
    if data is None:
        return None
    files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    if files:
        return files[0] if any_file or files[0].suffix.lower() in SUFFIXES else None
    # A spreadsheet offers its cells as a picture too. A browser's text is only the address.
    words = "" if data.hasUrls() else data.text().strip()
    if data.hasImage() and (any_file or len(words.split()) < 2):
        return QImage(data.imageData())
    return None


def scaled_down(source: Source) -> bytes:
    """From any thread. A tall picture keeps its top, where the face is."""
    image = _read(source) if isinstance(source, Path) else source
    if image.isNull():
        raise UserError("That picture is empty.")
    side = min(image.width(), image.height())
    image = image.copy((image.width() - side) // 2, 0, side, side)
    if side > SIDE:
        image = image.scaledToWidth(SIDE, Qt.TransformationMode.SmoothTransformation)
    buffer = QBuffer()
    kind, quality = ("PNG", -1) if image.hasAlphaChannel() else ("JPEG", _JPEG_QUALITY)
    image.save(buffer, kind, quality)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _read(path: Path) -> QImage:
    try:
        size = path.stat().st_size
    except OSError as error:
        raise UserError(f"{path.name} can’t be opened: {error.strerror}.") from error
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if size > MOST_MEGABYTES * 1e6 or _pixels(reader.size()) > MOST_MEGAPIXELS * 1e6:
        limit = f"{MOST_MEGABYTES} MB and {MOST_MEGAPIXELS} megapixels"
        raise UserError(f"{path.name} is past the limit for a portrait, which is {limit}.")
    if (image := reader.read()).isNull():
        raise UserError(f"{path.name} isn’t a picture that can be read. Use a PNG, JPEG or WebP.")
    return image


def _pixels(size: QSize) -> int:
    return size.width() * size.height()


@lru_cache(maxsize=128)
def pixmap_of(image: bytes) -> QPixmap | None:
    """None for no portrait, or for one from an edited file that `scaled_down` never made."""
    if not image:
        return None
    buffer = QBuffer()
    buffer.setData(QByteArray(image))
    reader = QImageReader(buffer)
    if not reader.size().isValid() or _pixels(reader.size()) > SIDE * SIDE:
        return None
    return QPixmap.fromImage(reader.read()) or None
