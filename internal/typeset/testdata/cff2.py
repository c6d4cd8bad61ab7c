"""Writes cff2.otf: a variable CFF2 font without HVAR, whose one letter is a box. Needs fontTools."""
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString

font = FontBuilder(1000, isTTF=False)
font.setupGlyphOrder([".notdef", "A"])
font.setupCharacterMap({ord("A"): "A"})
font.setupNameTable({"familyName": "Box", "styleName": "Regular"})
font.setupFvar([("wght", 400, 400, 700, "Weight")], [])
box = [100, 0, "rmoveto", 500, 600, -500, "hlineto"]
font.setupCFF2({name: T2CharString(program=list(box)) for name in (".notdef", "A")}, regions=[{"wght": (0, 1, 1)}])
font.setupHorizontalMetrics({".notdef": (700, 100), "A": (700, 100)})
font.setupHorizontalHeader(ascent=800, descent=-200)
font.setupOS2()
font.setupPost()
font.save("cff2.otf")
