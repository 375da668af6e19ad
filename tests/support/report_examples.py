"""A notebook as a student leaves it, with a report in it, and the file that Hand in makes of it."""

import io
from base64 import b64encode
from dataclasses import replace
from pathlib import Path

from marking_examples import work
from PIL import Image

from seasonkit.lessons.marking.report.cells import make_report

LESSONS_OWN = "## Report\n\nWrite your method here."
TABLE = (
    "<div><style scoped>.dataframe th {text-align: right}</style><table><thead>"
    "<tr><th></th><th>exact</th></tr></thead><tbody><tr><th>Blizzard</th><td>0.435</td></tr>"
    "</tbody></table></div>"
)


def text(source, **more):
    return {"cell_type": "markdown", "metadata": {}, "source": source} | more


def code(source, *outputs, run=1):
    cell = {"cell_type": "code", "metadata": {}, "source": source}
    return cell | {"execution_count": run, "outputs": list(outputs)}


def shows(data, **metadata):
    return {"output_type": "display_data", "data": data, "metadata": metadata}


def prints(words):
    return {"output_type": "stream", "name": "stdout", "text": words}


def encoded(picture, kind="PNG", **options):
    picture.save(packed := io.BytesIO(), kind, **options)
    return b64encode(packed.getvalue()).decode()


def cells(chart=None):
    chart = chart or encoded(Image.new("RGB", (60, 40), "teal"))
    return [
        text(LESSONS_OWN),
        text(r"One **storm** costs more: $p = \frac{11}{25}$."),
        code("for die in dice:\n    print(solve(die) < 1)", prints("True\n")),
        code("table", shows({"text/html": TABLE, "text/plain": "0.435"})),
        code("show_chart('Wins')", shows({"image/png": chart, "text/plain": "A line of wins."})),
    ]


def report_of(notebook, folder=Path(), answers=None, given=(LESSONS_OWN,)):
    return make_report(notebook, given, folder, answers or {}, ())[0]


def with_report(name, report, number=1, **typed):
    made = replace(work(name, **typed), report=report, number=number)
    return made.filename, made.to_file()
