"""What a student is told by a teacher's own exercise, and what the teacher is told of hers."""

import pytest
from nbclient import NotebookClient
from nbformat import v4
from own_exercises import MEAN, Student, code, namespace, run_cell, teachers

from seasonkit.core import time_limit
from seasonkit.core.i18n import speaking
from seasonkit.core.student_code import Interrupted
from seasonkit.hosts.notebook.answers import ANSWERS, gathered
from seasonkit.lessons.builder import copies


@pytest.fixture
def student(kernel, tmp_path):
    return Student(teachers(MEAN), tmp_path)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (
            "return sum(n / len(numbers) for n in numbers)",
            "✓ Yes! It passes 3 cases. Your teacher will mark 2 hidden cases when you hand in.",
        ),
        (
            "return sum(numbers) // len(numbers)",
            "✗ Not yet. mean([1, 2]) gave 1. It should give 1.5.",
        ),
        ("return sum(numbers) + 0.0", "✗ Not yet. mean([9, 1, 2]) gave 12.0. Now divide."),
        (
            "return sorted(numbers)[len(numbers) // 2]",
            "✗ Not yet. mean([9, 1, 2]) gave 2. That is the median.",
        ),
        # The median only by chance, so the hint would mislead.
        ("return 2", "✗ Not yet. mean([9, 1, 2]) gave 2. It should give 4.0."),
        (
            "return str(sum(numbers) / len(numbers))",
            "✗ Not yet. mean([9, 1, 2]) gave '4.0'. It should give 4.0. It should be a number, and "
            "not text.",
        ),
        (
            "print(sum(numbers) / len(numbers))",
            "✗ Not yet. mean([9, 1, 2]) printed 4.0, but returned nothing. It should give 4.0. Use "
            "return in place of print.",
        ),
        (
            "total = sum(numbers)\n...",
            "✗ Not yet. mean([9, 1, 2]) gave None. It should give 4.0. Is a return missing?",
        ),
        (
            "print('so far', numbers)\nreturn numbers[3]",
            "✗ Not yet. mean([9, 1, 2]) stopped with IndexError: list index out of range.\n"
            "It had reached: return numbers[3]\nIt printed:\nso far [9, 1, 2]",
        ),
        (
            "numbers.sort()\nreturn sum(numbers) / len(numbers)",
            "✗ Not yet. mean([9, 1, 2]) changed what it was given, to [1, 2, 9]. Leave that as it "
            "is, and work on a copy.",
        ),
        (
            "while True: numbers[0] += 0",
            "✗ Not yet. mean([9, 1, 2]) was still running after 0.5 s, so it was stopped. Does "
            "every loop get nearer to its end?\nIt had reached: while True: numbers[0] += 0",
        ),
        (
            "return sum(numbers) / ...",
            "Your turn. Replace each ... with your own code, then run the cell.",
        ),
    ],
)
def test_she_is_told_the_first_thing_that_is_wrong(student, lines, told):
    assert student.writes(lines) == told


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("return mean(numbers)", "never stops calling itself"),
        ("return float(input())", "asked for input()"),
        ("raise SystemExit", "tried to exit"),
        ("return list(range(100_000))", "far more than was wanted"),
        ("return 10**5000", "far more than was wanted"),
        ("numbers = []\nnumbers.append(numbers)\nreturn numbers", "far more than was wanted"),
        ("return (n for n in numbers)", "a number, and not generator"),
        ("return chr(0xD800)", "not text"),
        ("raise ValueError(chr(0xD800) * 99_999)", "stopped with ValueError"),
        ("assert min(numbers) > 0\nreturn sum(numbers) / len(numbers)", "mean([-7, 7, 1]) stopped"),
    ],
)
def test_nothing_that_her_code_does_is_a_traceback(student, lines, words):
    told = student.writes(lines)
    assert told.startswith("✗ Not yet.") and words in told and len(told) < 600
    assert ANSWERS["mean"].tried == 1


@pytest.mark.parametrize("lines", ["...", "pass", "return ...", "raise NotImplementedError()"])
def test_a_blank_is_no_try(student, lines):
    assert student.writes(lines) == "Your turn. Write your code, then run the cell again."
    _lesson, questions, answers = gathered()
    assert (list(questions), list(answers), answers["mean"].tried) == (["mean"], ["mean"], 0)


def test_a_blank_never_takes_the_place_of_her_answer(student, kernel):
    student.writes("return 7")
    kernel.restart()
    student.writes()
    assert "return 7" in gathered()[2]["mean"].entry["source"]


def test_code_to_repair_is_a_blank_until_she_touches_it(kernel, tmp_path):
    repair = (
        "def double(n):\n    return 2 * n  # ANSWER: n + 2\n\n"
        'check("double", double, prompt="Repair it.", cases=[(2,), (5,)])'
    )
    student = Student(teachers(repair), tmp_path)
    assert student.writes().startswith("Your turn.")
    student.cells[0] = student.cells[0].replace("n + 2", "n + 3")
    assert student.writes() == "✗ Not yet. double(2) gave 5. It should give 4."


def test_her_helpers_from_other_cells_go_with_her_code(student):
    helper = "def total(numbers):\n    return sum(numbers)"
    assert student.writes("return total(numbers) / len(numbers)", helper).startswith("✓")
    assert helper in ANSWERS["mean"].entry["source"]


def test_changing_the_cases_in_her_cell_passes_nothing(student):
    student.cells[0] = student.cells[0].replace("([9, 1, 2],), ([4],), ([1, 2],)", "([4],)")
    assert "mean([9, 1, 2]) gave 9" in student.writes("return numbers[0]")


def test_a_table_in_a_case_is_taken_from_her_own_notebook(kernel, tmp_path):
    data = 'import pandas as pd\nfoods = pd.DataFrame({"kind": ["f", "v", "v"], "kg": [1, 2, 4]})'
    exercise = (
        'def totals(table):\n    # BEGIN ANSWER\n    return table.groupby("kind").kg.sum()\n'
        '    # END ANSWER\n\ncheck("totals", totals, prompt="Add.", cases=[(foods,)], '
        "hidden=[(foods[1:],)])"
    )
    student = Student(teachers(data, exercise), tmp_path)
    assert student.writes('return table.groupby("kind")["kg"].agg("sum")').startswith("✓")
    told = student.writes('return table.groupby("kind").kg.mean()')
    assert "At ['v'], it has 3.0 in place of 6." in told and "totals(foods) gave" in told
    assert student.shown["text/html"].count("<table") == 2
    assert "changed what it was given" in student.writes('table["g"] = 1\nreturn table')
    student.cells[0] += "\nfoods.loc[0, 'kg'] = 9"
    assert "has changed, or the data in it" in student.writes("return table")


def test_the_stop_button_is_told_in_a_line(student, monkeypatch):
    def stopped(_seconds, _work):
        raise KeyboardInterrupt

    monkeypatch.setattr(time_limit, "within", stopped)
    with pytest.raises(Interrupted):
        student.writes("return 1")


def test_with_no_key_she_is_never_told_that_she_is_right(student, tmp_path, capsys):
    (tmp_path / "lesson.ipynb").unlink()
    assert student.writes("return 7").startswith("Your turn. mean([9, 1, 2]) gave 7.")
    assert "did not find its key" in capsys.readouterr().err
    assert sum(field.startswith("case ") for field in ANSWERS["mean"].entry) == 3


def test_her_text_stays_text(student):
    student.writes('return "<img src=x>"')
    assert "&lt;img" in student.shown["text/html"] and "<img" not in student.shown["text/html"]


def test_she_is_told_in_french(student):
    with speaking("fr"):
        told = student.writes("return sum(numbers) // len(numbers)")
    assert told.endswith("mean([1, 2]) a donné 1. Le résultat attendu est 1.5.")


def test_the_teacher_sees_her_key_and_hands_nothing_in(kernel):
    ((shown, _more),) = run_cell(MEAN, namespace())
    assert "mean([1234, 4321]) → 2777.5 (hidden)" in shown["text/plain"]
    assert "If wrong (mean([9, 1, 2]) gave 12): Now divide." in shown["text/plain"]
    assert not ANSWERS


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("abs, cases=[(1,)]", "needs the question"),
        ('abs, "Write it.", cases=[(1,)]', "name each argument"),
        ('abs, prompt="P"', "needs cases"),
        ('abs, prompt="P", cases=[], hidden=[(1,)]', "needs cases"),
        ('abs, prompt="P", cases=[1, 2]', r"keep the comma: \(1,\)"),
        ('abs, prompt="P", cases={(1,): 1}', "a list of tuples"),
        ('abs, prompt="P", cases=((n,) for n in range(10**12))', "40 cases"),
        ('len, prompt="P", cases=[("x" * 10**6,)]', "smaller case"),
        ('abs(1), prompt="P", cases=[(1,)]', "no brackets"),
        ('abs, prompt="P", cases=[(1, 2)]', r"abs\(1, 2\) stopped with TypeError"),
        ('print, prompt="P", cases=[(1,)]', "returns nothing"),
        ('list.pop, prompt="P", cases=[([1],)]', "changed what it was given"),
        ('iter, prompt="P", cases=[([1],)]', "cannot be compared"),
        ('range, prompt="P", cases=[(5000,)]', "smaller case"),
        ('lambda: __import__("os").urandom(9), prompt="P", cases=[()]', "each time"),
        ('abs, prompt="P", cases=[(1,)], seconds=0', "seconds must"),
        ('abs, prompt="P", cases=[(1,)], within="1%"', "within must"),
        ('abs, prompt="P", cases=[(1,)], hints={3: "No."}', "each wrong function"),
        ('abs, prompt="P", cases=[(1,)], hidden=[(-1,)], hints={int: "A"}', "passes every case"),
        ('abs, prompt="P", cases=[(-1,)], hints={int: "A", round: "B"}', "tells them apart"),
    ],
)
def test_an_exercise_that_cannot_work_is_refused(kernel, arguments, words):
    with pytest.raises(ValueError, match=words):
        run_cell(f'check("mine", {arguments})', namespace())


@pytest.mark.slow
def test_a_real_kernel_outlives_whatever_she_writes(tmp_path):
    notebook = v4.new_notebook(cells=[code("from seasonkit.lessons import check"), code(MEAN)])
    hers = copies.student_copy(copies.refreshed(notebook, tmp_path), "means")
    tries = {
        "while True: print(1)": "still running after 0.5 s",
        "return input()": "asked for input()",
        "exit()": "tried to exit",
        "return sum(numbers) / len(numbers)": "✓ Yes!",
    }
    hers.cells[1:] = [code(hers.cells[1].source.replace("...", lines)) for lines in tries]
    (tmp_path / "means.ipynb").write_text(copies.as_text(hers), encoding="utf-8")
    NotebookClient(hers).execute(cwd=str(tmp_path))
    for cell, words in zip(hers.cells[1:], tries.values(), strict=True):
        (output,) = cell.outputs
        assert words in output.data["text/plain"]
