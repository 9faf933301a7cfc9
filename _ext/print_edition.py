"""Set the book for print. `python _ext/print_edition.py` makes the PDF.

Sphinx joins every page into one tree before it writes LaTeX. The hooks here
rearrange that tree as a printed book, and do nothing to the HTML.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from jupyter_book.config import get_final_config
from jupyter_book.sphinx import build_sphinx
from PIL import Image
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.texescape import escape

NAME = "from-bayes-to-bits"
PACKAGES = (
    "latexmk texlive-xetex texlive-latex-extra texlive-fonts-recommended "
    "texlive-lang-chinese fonts-urw-base35 "
    "fonts-dejavu-core fonts-dejavu-extra fonts-noto-cjk"
)
INSTALL = f"On Debian or Ubuntu, run\n\n    sudo apt install {PACKAGES}\n"
APPENDICES = {"Hint": "Hints", "Solution": "Solutions"}
WEB_ONLY = ["pages/progress"]
LINE_PIXELS = 960  # a figure of this width fills the line
LINE_LETTERS = 88  # and so do this many letters in a table
OVERHANG = 12  # the points by which a line may enter the margin

FONTS = r"""
\usepackage{mathpazo}
\usepackage[no-math]{fontspec}
\defaultfontfeatures[\rmfamily,\sffamily,\ttfamily]{}
\setmainfont{P052}[Extension=.otf, UprightFont=*-Roman, ItalicFont=*-Italic,
  BoldFont=*-Bold, BoldItalicFont=*-BoldItalic]
\setsansfont{DejaVu Sans}[Scale=0.85]
\setmonofont{DejaVu Sans Mono}[Scale=0.85, HyphenChar=None]
\usepackage{xeCJK}
\setCJKmainfont{Noto Serif CJK SC}[ItalicFont=Noto Serif CJK SC]
\setCJKsansfont{Noto Sans CJK SC}
\setCJKmonofont{Noto Sans CJK SC}
% Dots, dashes and quotation marks belong to the English text.
\xeCJKDeclareCharClass{Default}{"B7, "2013 -> "2026}
% The text font lacks these two.
\usepackage{newunicodechar}
\newunicodechar{₂}{\texttt{\symbol{"2082}}}
\newunicodechar{‖}{\texttt{\symbol{"2016}}}
"""

STYLE = r"""
hmargin={30mm,25mm}, vmargin={28mm,28mm}, HeaderFamily=\rmfamily\bfseries,
TitleColor={RGB}{20,60,100}, InnerLinkColor={RGB}{20,60,100},
OuterLinkColor={RGB}{20,60,100}, VerbatimColor={RGB}{244,245,247},
verbatimwithframe=false, verbatimhintsturnover=false, verbatimforcewraps=true,
pre_border-radius=0pt, pre_padding=4pt
"""

PREAMBLE = r"""
\usepackage{adjustbox, emptypage, etoolbox, tcolorbox, xurl}
\setcounter{secnumdepth}{1}
\setcounter{tocdepth}{1}
\addto\captionsenglish{\renewcommand{\contentsname}{Contents}}
\addto\extrasenglish{\def\pageautorefname{p.}}
\linespread{1.05}
\raggedbottom
\emergencystretch=3em
\clubpenalty=10000 \widowpenalty=10000
\titleformat{\chapter}[display]{\raggedright\color{TitleColor}}
  {\Large\chaptertitlename\ \thechapter}{1ex}{\Huge\bfseries}
\titlespacing*{\chapter}{0pt}{20pt}{30pt}
\titlespacing*{\section}{0pt}{18pt plus 4pt}{2pt}
\titlespacing*{\subsection}{0pt}{10pt plus 3pt}{0pt}
\titlespacing*{\subsubsection}{0pt}{4pt plus 2pt}{0pt}
\renewcommand{\bottomtitlespace}{0.1\textheight}
\makeatletter
\fancypagestyle{normal}{\fancyhf{}\renewcommand{\headrulewidth}{0pt}
  \fancyhead[LE]{\small\thepage\qquad\itshape\nouppercase{\leftmark}}
  \fancyhead[RO]{\small{\itshape\nouppercase{\rightmark}}\qquad\thepage}}
\fancypagestyle{plain}{\fancyhf{}\renewcommand{\headrulewidth}{0pt}
  \fancyfoot[C]{\small\thepage}}
\newcommand{\runningheads}{\def\chaptermark##1{\markboth{##1}{##1}}
  \def\sectionmark##1{\markright{##1}}}
\renewcommand{\sphinxmaketitle}{\frontmatter
  \hypersetup{pdftitle={\@title}, pdfauthor={\@author}}
  \thispagestyle{empty}\vspace*{0.25\textheight}
  {\centering{\color{TitleColor}\fontsize{38}{44}\bfseries\@title\par
    \bigskip\rule{0.3\linewidth}{0.8pt}\par}\bigskip
    {\Large\itshape An executable textbook\par}\vfill{\large\@author\par}}
  \cleardoublepage}
\makeatother
\renewcommand{\sphinxcrossref}[1]{#1}
\renewcommand{\sphinxsamedocref}[1]{#1}
\renewcommand{\sphinxstyletheadfamily}{\bfseries}
\renewcommand{\sphinxtablecontinued}[1]{}
\newcommand{\tablestyle}{\small\renewcommand{\arraystretch}{1.25}}
\AtBeginEnvironment{longtable}{\tablestyle}
\appto\sphinxattablestart{\tablestyle}
\AtBeginEnvironment{fulllineitems}{\small}
\newcolumntype{Z}[1]{>{\raggedright\arraybackslash}p{\dimexpr#1\linewidth-2\tabcolsep}}
\newtcolorbox{sphinxclassboxed}{sharp corners, boxrule=0pt, leftrule=2.5pt,
  colframe=TitleColor, colback=TitleColor!6, parbox=false, left=6pt, right=6pt}
\newenvironment{sphinxclasslinks}{\par\nopagebreak\raggedleft\footnotesize}{\par}
\newenvironment{sphinxclasscell_output}
  {\sphinxsetup{VerbatimColor={RGB}{255,255,255}}}{}
"""

SETTINGS = {
    "project": NAME,
    "latex_engine": "xelatex",
    "latex_docclass": {"manual": "book"},
    "latex_domain_indices": False,
    "latex_show_pagerefs": True,
    "latex_show_urls": "footnote",
    "latex_table_style": ["booktabs"],
    "latex_elements": {
        "papersize": "a4paper",
        "pointsize": "11pt",
        "extraclassoptions": "openany",
        "babel": r"\usepackage{babel}",
        "fontenc": "",
        "fontpkg": FONTS,
        "fncychap": "",
        "fvset": r"\fvset{fontsize=\footnotesize}",
        "sphinxsetup": STYLE,
        "preamble": PREAMBLE,
        "tableofcontents": r"{\parskip=0pt\tableofcontents\clearpage}",
        "makeindex": "",
        "printindex": "",
    },
}


def latex(source: str) -> nodes.raw:
    return nodes.raw("", source, format="latex")


def containers(tree: nodes.Element, name: str) -> list[nodes.container]:
    return [node for node in tree.findall(nodes.container) if name in node["classes"]]


def remove(found: Iterable[nodes.Element]) -> None:
    for node in found:
        node.parent.remove(node)


def section(title: str, *children: nodes.Node, label: str = "") -> nodes.section:
    ids = [label] if label else []
    return nodes.section("", nodes.title("", title), *children, ids=ids)


def frame_rows(rows: Iterable[Tag]) -> str:
    """Rows of a pandas table, in which a label may span rows or columns."""
    lines: list[str] = []
    owed: dict[int, int] = {}  # column: the last row that a label above it covers
    for number, row in enumerate(rows):
        cells = ["" for last in owed.values() if last >= number]
        column, rules = len(cells), ""
        if lines and column == 0 and row.select("[rowspan]"):
            lines.append(r"\addlinespace")
        for cell in row.find_all(["th", "td"]):
            text = escape(cell.get_text(), "xelatex")
            if cell.name == "td":
                text = re.sub(r"(?<!\w)\\sphinxhyphen\{\}(?=\d)", "−", text)
            width = int(str(cell.get("colspan", "1")))
            if width > 1:
                text = rf"\multicolumn{{{width}}}{{c}}{{{text}}}"
                rules += rf"\cmidrule(lr){{{column + 1}-{column + width}}}"
            owed[column] = number + int(str(cell.get("rowspan", "1"))) - 1
            cells.append(text)
            column += width
        lines.append(" & ".join(cells) + r" \\" + rules)
    return "\n".join(lines)


def frame_table(table: Tag) -> str:
    """A pandas table, kept whole, and shrunk if it would not fit the page."""
    first = table.select("tbody tr:first-child > *")
    columns = "".join("l" if cell.name == "th" else "r" for cell in first)
    return "\n".join(
        [
            r"\begin{center}\small",
            r"\adjustbox{max totalsize={\linewidth}{0.95\textheight}}{%",
            rf"\begin{{tabular}}{{{columns}}}\toprule",
            frame_rows(table.select("thead tr")),
            r"\midrule",
            frame_rows(table.select("tbody tr")),
            r"\bottomrule\end{tabular}}\end{center}\smallskip",
        ]
    )


class PrintedOutputs(SphinxPostTransform):
    """Typeset each pandas table, and say which still images are sliders on the web."""

    formats = ("latex",)
    default_priority = 3  # just before MyST-NB picks one form of each output

    def run(self, **kwargs: Any) -> None:
        for output in list(self.document.findall(nodes.container)):
            if output.get("mime_type") != "text/html":
                continue
            html, bundle = BeautifulSoup(output.astext(), "html.parser"), output.parent
            if table := html.select_one("table.dataframe"):
                output["mime_type"] = "text/latex"
                output[:] = [latex(frame_table(table))]
            elif html.select_one(".slider"):
                note = r"\nopagebreak{\centering\footnotesize\itshape %s\par}"
                note %= "On the web and in the notebook, this figure has a slider."
                bundle.parent.insert(bundle.parent.index(bundle) + 1, latex(note))


def trim_cells(book: nodes.document) -> None:
    """Leave out the drawing code, and put each check, unrun, in its answer's box."""
    for cell in containers(book, "tag_hide-input"):
        remove(containers(cell, "cell_input"))
    for cell in containers(book, "tag_check"):
        remove(containers(cell, "cell_output"))
        before = cell.previous_sibling()
        if isinstance(before, nodes.container) and "tag_answer" in before["classes"]:
            answer = before.next_node(nodes.literal_block)
            answer.rawsource = f"{answer.astext()}\n{cell.astext()}"
            answer[:] = [nodes.Text(answer.rawsource)]
            remove([cell])


def size_figures(book: nodes.document, source: Path) -> None:
    """Print every output at one scale, so that its lettering has one size."""
    for output in containers(book, "cell_output"):
        for image in output.findall(nodes.image):
            with Image.open(source / image["uri"]) as picture:
                image["width"] = f"{min(100, 100 * picture.width // LINE_PIXELS)}%"
            image["align"] = "center"
            image.attributes.pop("height", None)


def box_definitions(book: nodes.document) -> None:
    for quote in list(book.findall(nodes.block_quote)):
        if "boxed" in quote["classes"]:
            quote.replace_self(nodes.container("", *quote.children))


def letters(text: str) -> int:
    """Roughly how wide text is, with a TeX command as one letter and Chinese as two."""
    text = re.sub(r"[{}_^]", "", re.sub(r"\\[a-zA-Z]+", "x", text))
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def column_shares(columns: list[list[str]]) -> list[float]:
    """Give each column room for its longest word, and share the rest by need."""
    least = [
        4 + max((letters(word) for word in " ".join(texts).split()), default=0)
        for texts in columns
    ]
    least = [min(width, 28) for width in least]
    more = [
        max(0, 4 + max(map(letters, texts)) - width) ** 0.7
        for texts, width in zip(columns, least)
    ]
    spare = max(0, LINE_LETTERS - sum(least)) / (sum(more) or 1)
    widths = [width + spare * need for width, need in zip(least, more)]
    return [width / sum(widths) for width in widths]


def printed(cell: nodes.Element) -> str:
    """A cell's text, with room for the page number that follows each link."""
    return cell.astext() + " (p.100)" * len(list(cell.findall(nodes.reference)))


def wrap_tables(book: nodes.document) -> None:
    """Fit each Markdown table to the line, and let a long one run over pages."""
    for table in list(book.findall(nodes.table)):
        rows = [[printed(cell) for cell in row] for row in table.findall(nodes.row)]
        shares = column_shares([list(column) for column in zip(*rows)])
        spec = "".join(f"Z{{{share - 0.0005:.3f}}}" for share in shares)
        if len(rows) > 16 or len(table.astext()) > 1500:
            table["classes"].append("longtable")
        remove([p for p in table.findall(nodes.paragraph) if not p.children])
        table.parent.insert(
            table.parent.index(table), addnodes.tabular_col_spec(spec=spec)
        )


def unlink_signatures(book: nodes.document) -> None:
    """A page number after each type would make a signature unreadable."""
    for signature in book.findall(addnodes.desc_signature):
        for reference in list(signature.findall(nodes.reference)):
            reference.replace_self(reference.children)


def link(text: str, docname: str, label: str) -> nodes.reference:
    return nodes.reference("", text, refuri=f"%{docname}#{label}")


def unfold(opening: nodes.raw) -> list[nodes.Node]:
    """Cut a <details> element from its page, and return what it held."""
    parent, start = opening.parent, opening.parent.index(opening)
    for end, node in enumerate(parent.children[start:], start):
        if isinstance(node, nodes.raw) and "</details>" in node.astext():
            held = parent.children[start + 1 : end]
            del parent[start : end + 1]
            return held
    raise ValueError(f"{parent[0].astext()}: a <details> is never closed")


def move_folded(page: addnodes.start_of_file, kind: str) -> list[nodes.section]:
    """Take out a page's hints or its solutions, and leave links in their place."""
    moved, docname = [], page["docname"]
    for opening in list(page.findall(nodes.raw)):
        if f"<summary>{kind}</summary>" not in opening.astext():
            continue
        exercise, held = opening.parent, unfold(opening)
        title, home = exercise[0].astext(), exercise["ids"][0]
        label = f"{kind.lower()}-{home}"
        back = links(link(f"Back to {title.lower()}", docname, home))
        moved.append(section(title, *held, back, label=label))
        if "links" in exercise[-1]["classes"]:
            exercise[-1][0] += [nodes.Text(" · "), link(kind, docname, label)]
        else:
            exercise += links(link(kind, docname, label))
    return moved


def links(first: nodes.reference) -> nodes.container:
    """A small line of links, set at the right."""
    return nodes.container("", nodes.paragraph("", "", first), classes=["links"])


def appendix(chapters: list[addnodes.start_of_file], kind: str) -> nodes.section:
    """Every hint, or every solution, under the title of its chapter."""
    found = section(APPENDICES[kind])
    for chapter in chapters:
        for page in list(chapter.findall(addnodes.start_of_file, include_self=False)):
            if moved := move_folded(page, kind):
                # A label belongs to its page, so say which page these came from.
                group = section(chapter.next_node(nodes.title).astext(), *moved)
                found += addnodes.start_of_file("", group, docname=page["docname"])
    return found


def arrange(book: nodes.document) -> None:
    """Order the pages: preface, chapters, hints, solutions, and all the rest."""
    pages = list(book.findall(addnodes.start_of_file))
    inner = [p for page in pages for p in list(page.findall(type(page)))[1:]]
    pages = [page for page in pages if page not in inner]
    remove(pages)
    pages = [page for page in pages if page["docname"] not in WEB_ONLY]
    chapters = [page for page in pages if page["docname"].startswith("chapters/")]
    appendices = [appendix(chapters, kind) for kind in APPENDICES]
    for chapter in chapters:
        title = chapter.next_node(nodes.title)
        title[0] = nodes.Text(re.sub(r"^\d+\. ", "", title[0].astext()))
    for page in inner:
        title = page.next_node(nodes.title)
        title[0] = nodes.Text(re.sub(r" for chapter \d+$", "", title[0].astext()))
    preface = book.next_node(nodes.section)
    # Sphinx takes the first heading for the title of the book.
    book.insert(book.index(preface), section(preface[0].astext()))
    preface[0] = nodes.title("", "Preface")
    book.insert(0, latex(r"\runningheads\setcounter{secnumdepth}{-1}"))
    book += [latex(r"\mainmatter\setcounter{secnumdepth}{1}"), *chapters]
    book += latex(r"\appendix\setcounter{secnumdepth}{0}")
    book += [latex(r"\addtocontents{toc}{\setcounter{tocdepth}{0}}"), *appendices]
    book += latex(r"\backmatter\setcounter{secnumdepth}{-1}")
    book += [page for page in pages if page not in chapters]


def set_for_print(app: Sphinx, book: nodes.document, docname: str) -> None:
    if app.builder.format != "latex":
        return
    trim_cells(book)
    size_figures(book, Path(app.srcdir))
    box_definitions(book)
    wrap_tables(book)
    unlink_signatures(book)
    arrange(book)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_post_transform(PrintedOutputs)
    app.connect("doctree-resolved", set_for_print)
    return {"parallel_read_safe": True}


def write_latex(root: Path) -> Path:
    """Write the book as LaTeX, from nothing, with warnings as errors."""
    folder = root / "_build" / "latex"
    shutil.rmtree(folder, ignore_errors=True)
    whole = {"latex_individualpages": False}
    config, _ = get_final_config(
        user_yaml=root / "_config.yml", cli_config=dict(whole), sourcedir=root
    )
    config["extensions"].remove("sphinx_jupyterbook_latex")  # it has its own design
    overrides = {
        **SETTINGS,
        **whole,
        "extensions": config["extensions"],
        "external_toc_path": (root / "_toc.yml").as_posix(),
    }
    failed = build_sphinx(
        root,
        folder,
        doctreedir=folder / ".doctrees",
        path_config=str(root / "_config.yml"),
        noconfig=True,
        confoverrides=overrides,
        builder="latex",
        warningiserror=True,
        keep_going=True,
        quiet=True,
    )
    if failed:
        sys.exit("Sphinx could not write the book as LaTeX.")
    return next(folder.glob("*.tex"))


def faults(log: str) -> list[str]:
    """The lines of TeX's log that mean something is lost or wrong on the page."""
    wrong = r"^!|^Missing character|Warning: .*(undefined on input|multiply defined)"
    found = []
    for line in log.splitlines():
        overfull = re.match(r"Overfull \\[hv]box \(([\d.]+)pt", line)
        if re.search(wrong, line) or (overfull and float(overfull[1]) > OVERHANG):
            found.append(line)
    return list(dict.fromkeys(found))


def make_pdf(root: Path) -> Path:
    """Typeset the book, and keep the PDF only if nothing is wrong with it."""
    if not (shutil.which("xelatex") and shutil.which("latexmk")):
        sys.exit(f"The PDF needs TeX, with xelatex and latexmk. {INSTALL}")
    pdf = root / "_build" / f"{NAME}.pdf"
    pdf.unlink(missing_ok=True)
    source = write_latex(root)
    print(f"Typesetting {source}", flush=True)
    options = ["-norc", "-xelatex", "-interaction=nonstopmode", "-halt-on-error"]
    done = subprocess.run(
        ["latexmk", *options, source.name],
        cwd=source.parent,
        env=os.environ | {"max_print_line": "10000"},  # one message to a line
        capture_output=True,
    )
    log = source.with_suffix(".log")
    found = faults(log.read_text(encoding="utf-8", errors="replace"))
    if any(re.search("not found|cannot be found", line) for line in found):
        found.append(f"A TeX package or a font is missing. {INSTALL}")
    if done.returncode or found:
        report = found or [done.stderr.decode(errors="replace")]
        sys.exit("\n".join([*report, f"The PDF was not made. See {log}"]))
    return source.with_suffix(".pdf").replace(pdf)


if __name__ == "__main__":
    print(f"The book is in {make_pdf(Path.cwd())}")
