"""Results as a web page or a picture that needs no other file."""

import re
from collections.abc import Sequence
from dataclasses import replace

import jinja2

from asknext_lab.results.charts import charts, learning_curve
from asknext_lab.results.comparison import Comparison
from asknext_lab.results.tally import FIGURES

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")  # XML has no way to write these


def _writable(value: object) -> object:
    return _CONTROLS.sub("", value) if type(value) is str else value


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("asknext_lab"),
    autoescape=True,
    finalize=_writable,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def html_report(comparisons: Sequence[Comparison], description: str = "") -> str:
    """Every figure, paired difference and plot."""
    page = _TEMPLATES.get_template("report.html")
    return page.render(
        comparisons=comparisons, description=description, charts=charts, figures=FIGURES, zip=zip
    )


def svg_plot(comparison: Comparison) -> str:
    """The learning curve of the figure that decides, under the comparison's title."""
    chart = learning_curve(comparison, comparison.measures[0])
    return _TEMPLATES.get_template("chart.svg").render(
        chart=replace(chart, title=comparison.title or chart.title)
    )
