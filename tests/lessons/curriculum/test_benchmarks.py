import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).parents[3] / "benchmarks"


def predictions(path, *rows):
    path.write_text("\n".join(["pupil,order,a,b,correct,ms,league", *rows]))
    command = [sys.executable, BENCHMARKS / "mastery.py", path, "--predictions"]
    return list(map(float, subprocess.check_output(command, text=True).split()))


def test_a_prediction_is_made_before_its_row_is_seen_and_from_that_pupil_alone(tmp_path):
    rows = ["a,1,7,8,{},900,product", "b,1,7,8,1,,product", "a,2,7,8,1,,product"]
    right, wrong = (
        predictions(tmp_path / "answers.csv", *(row.format(correct) for row in rows))
        for correct in (1, 0)
    )
    assert right[0] == wrong[0] == right[1] == wrong[1]
    assert wrong[2] < wrong[0] < right[2]
