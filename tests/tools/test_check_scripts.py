import subprocess
import sys

import esprima
import pytest

from divozviri_site.bundles import HTMX
from tools.check_scripts import faults_in

TOO_NEW = [
    *("a ??= b", "a ||= b", "a ?? b", "a?.b", "try {} catch {}", "a = 1_000", "a = 1n"),
    *("a = { ...b }", "const { a, ...b } = c", "class A { b = 1 }", "import('a')"),
    *("async function* a() {}", "/(?<name>a)/", "/(?<=a)b/", "/a.b/s"),
    *("a.at(-1)", "a.replaceChildren()", "structuredClone(a)", "a.closest('b:has(c)')"),
]


@pytest.mark.parametrize("line", TOO_NEW)
def test_what_is_too_new_is_found_on_its_line(line):
    assert [number for number, _fault in faults_in(f"first();\n{line};\nlast();")] == [2]


def test_es2017_passes_and_so_does_new_syntax_in_a_comment_or_a_string():
    script = "async function a([b, ...c], { d = 2 ** 3 },) { await b(...c, `${d}`, '?.') } // e??f"
    assert faults_in(script) == []


def test_the_command_fails_and_names_the_file(tmp_path):
    script = tmp_path / "new.js"
    script.write_text("a ??= b;")
    command = [sys.executable, "-m", "tools.check_scripts", script]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ran.returncode == 1
    assert ran.stdout.startswith(f"{script}:1: not ES2017")


def test_the_only_newer_syntax_in_htmx_is_the_two_operators_that_set_the_oldest_browsers():
    older = HTMX.read_text(encoding="utf-8").replace("?.", ".").replace("??", "||")
    assert esprima.parseScript(older).body
