"""Check `noughts check` against Exercism's cases: exercism.py PROGRAM CASES.json."""

import json
import subprocess
import sys
from pathlib import Path

VERDICTS = {"x_wins": "win", "o_wins": "win", "draw": "draw", "in_progress": "ongoing"}


def main(program: str, path: str) -> None:
    groups = json.loads(Path(path).read_text())["cases"]
    cases = [case for group in groups for case in group["cases"]]
    replaced = {case.get("reimplements") for case in cases}
    cases = [case for case in cases if case["uuid"] not in replaced]
    for case in cases:
        board = json.dumps(case["input"]["board"])
        run = subprocess.run([program, "check", "--json", board], capture_output=True, check=False)
        status = json.loads(run.stdout)["status"]
        expected = case["expected"] if isinstance(case["expected"], str) else "impossible"
        if VERDICTS.get(status, status) != expected:
            sys.exit(f"{case['description']}: {status}, not {expected}")
    print(f"{len(cases)} Exercism cases agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
