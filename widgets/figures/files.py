"""A figure as PNG, SVG or PDF. pyqtgraph's own SVG exporter fails on PySide6, so the scene is rendered by Qt."""

import re
from functools import partial
from typing import NamedTuple
from xml.etree import ElementTree

import pyqtgraph
from PySide6.QtCore import QBuffer, QEvent, QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QFont, QImage, QPageSize, QPaintDevice, QPainter, QPainterPath, QPdfWriter, QTransform
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QGraphicsItem

from widgets.figures.figure import Drawing, Figure, Look
from widgets.figures.options import USUAL, Options, with_options

FORMATS = {"pdf": "PDF", "svg": "SVG", "png": "PNG"}
MILLIMETRES_AN_INCH, PNG_DOTS_AN_INCH = 25.4, 300
SVG = "http://www.w3.org/2000/svg"
POINT = re.compile(r"([-+.\de]+),([-+.\de]+)")


class Size(NamedTuple):
    """In millimetres."""

    width: int = 170
    height: int = 110


def figure_file(drawing: Drawing, suffix: str, size: Size, options: Options = USUAL) -> bytes:
    """Black on white, whatever the colour scheme, with type of the same size in a figure of any size."""
    figure = Figure("For export")
    dots = figure.logicalDpiX()
    pixels = QSize(*(round(length / MILLIMETRES_AN_INCH * dots) for length in size))
    font = figure.font()
    font.setPointSizeF(round(options.points * dots / 72) * 72 / dots)  # Qt lays text out in whole pixels
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    figure.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    figure.setFixedSize(pixels)
    figure.show()
    figure.drawing = partial(with_options, drawing, options)
    figure.paint_with(Look.in_print(font, pixels, options.is_grey))
    for _ in range(3):  # an axis learns its width by being painted
        figure.grab()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    {"png": _write_png, "svg": _write_svg, "pdf": _write_pdf}[suffix](figure, size, buffer)
    figure.hide()
    figure.deleteLater()
    content = bytes(buffer.data().data())
    return _portable(content) if suffix == "svg" else content


def _render(figure: Figure, device: QPaintDevice) -> None:
    whole = QRectF(figure.rect())
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(whole, Qt.GlobalColor.white)
        figure.scene().render(painter, whole, whole)


def _write_png(figure: Figure, size: Size, buffer: QBuffer) -> None:
    """Renders the PDF to PNG. Painted directly at 300 dpi, pyqtgraph's lines would be one pixel thin."""
    import pypdfium2

    sheet = QBuffer()
    sheet.open(QBuffer.OpenModeFlag.WriteOnly)
    _write_pdf(figure, size, sheet)
    with pypdfium2.PdfDocument(bytes(sheet.data().data())) as pdf:
        width = round(size.width / MILLIMETRES_AN_INCH * PNG_DOTS_AN_INCH)
        bitmap = pdf[0].render(scale=(width - 0.01) / pdf[0].get_width())
    image = QImage(bytes(bitmap.buffer), bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_BGR888)
    dots_a_metre = round(1000 * PNG_DOTS_AN_INCH / MILLIMETRES_AN_INCH)
    image.setDotsPerMeterX(dots_a_metre)
    image.setDotsPerMeterY(dots_a_metre)
    image.save(buffer, "PNG")  # type: ignore[call-overload]


def _write_svg(figure: Figure, size: Size, buffer: QBuffer) -> None:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the older version can't clip
    generator.setOutputDevice(buffer)
    generator.setResolution(figure.logicalDpiX())
    generator.setSize(figure.size())
    generator.setViewBox(figure.rect())
    generator.setTitle("Figure")
    generator.setDescription("Made with Lectern")
    # The generator never lifts a clip, so an axis would be cut off by that of whatever was drawn before it.
    for item in figure.scene().items():
        if isinstance(item, pyqtgraph.AxisItem):
            everywhere = QPainterPath()
            everywhere.addRect(item.mapRectFromScene(QRectF(figure.rect())))
            item.shape = partial(QPainterPath, everywhere)
            item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsToShape)
    _render(figure, generator)


def _write_pdf(figure: Figure, size: Size, buffer: QBuffer) -> None:
    writer = QPdfWriter(buffer)
    writer.setCreator("Lectern")
    writer.setResolution(figure.logicalDpiX())
    writer.setPageSize(QPageSize(QSizeF(*size), QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    _render(figure, writer)


def _portable(svg: bytes) -> bytes:
    """Qt writes a curve in the data's units with a "non-scaling" stroke, which many programs draw as a blot.

    It also clips text, which another program may set in a wider font.
    """
    ElementTree.register_namespace("", SVG)
    root = ElementTree.fromstring(svg)
    for group in root.iter(f"{{{SVG}}}g"):
        if group.find(f"*/{{{SVG}}}text") is not None:
            group.attrib.pop("clip-path", None)
        if not any(shape.get("vector-effect") == "non-scaling-stroke" for shape in group):
            continue
        matrix = QTransform(*map(float, group.attrib.pop("transform").removeprefix("matrix(").rstrip(")").split(",")))
        for shape in group:
            shape.attrib.pop("vector-effect", None)
            if place := next((name for name in ("d", "points") if name in shape.attrib), None):
                shape.set(place, _transformed(shape.attrib[place], matrix))
            else:
                numbers = matrix.m11(), matrix.m12(), matrix.m21(), matrix.m22(), matrix.dx(), matrix.dy()
                shape.set("transform", f"matrix{numbers}")
    content: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return content


def _transformed(points: str, matrix: QTransform) -> str:
    def moved(point: re.Match[str]) -> str:
        place = matrix.map(QPointF(float(point[1]), float(point[2])))
        return f"{place.x():.2f},{place.y():.2f}"

    return POINT.sub(moved, points)
