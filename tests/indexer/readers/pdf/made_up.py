"""Writes small made-up PDFs. Text is set in Courier, whose letters are all 0.6 em wide."""

import textwrap

_FONTS = {"roman": "Courier", "bold": "Courier-Bold", "italic": "Courier-Oblique"}
_ENCODING = "/Encoding<</BaseEncoding/WinAnsiEncoding>>"
# Draws "=" and "<" but reports "5" and ",", as a typesetter's Mathematical Pi font does.
_PI_MAP = "begincmap 2 beginbfchar <3D> <0035> <3C> <002C> endbfchar endcmap"


class Page:
    """`y` is the baseline's distance from the top of a 612 by 792 page."""

    def __init__(self, rotate=0, turned=False):
        self.rotate = rotate
        self.commands = ["0 1 -1 0 792 0 cm"] if turned else []

    def put(self, x, y, text, size=10, font="roman"):
        drawn = f"<{text.encode('cp1252').hex()}>"
        self.commands.append(f"BT /{font} {size} Tf {x:.2f} {792 - y:.2f} Td {drawn} Tj ET")
        return self

    def lines(self, x, y, lines, size=10, font="roman", leading=1.2):
        for number, line in enumerate(lines):
            indent = (len(line) - len(line.lstrip())) * 0.6 * size
            self.put(x + indent, y + number * leading * size, line.strip(), size, font)
        return self


def wrap(*paragraphs, width=38):
    return [line for text in paragraphs for line in textwrap.wrap(text, width, initial_indent="  ")]


def pdf(*pages, trailer=""):
    fonts = "".join(f"/{name}<</Type/Font/Subtype/Type1/BaseFont/{base}{_ENCODING}>>" for name, base in _FONTS.items())
    fonts += "/pi<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 3 0 R>>"
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>", _stream(_PI_MAP)]
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Rotate {page.rotate}"
            f"/Resources<</Font<<{fonts}>>>>/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(_stream("\n".join(page.commands)))
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    ending = f"trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n{table}{ending}".encode()


def _stream(content):
    return f"<</Length {len(content)}>>\nstream\n{content}\nendstream"
