"""Fail on whatever in our scripts is too new for the browsers of docs/browsers.md.

    python -m tools.check_scripts FILE...

Esprima 4 reads ES2017, and a few later forms, which are looked for in its tree.
"""

import argparse
import sys
from pathlib import Path
from typing import Any

import esprima

# A parser cannot tell a new call from an old one, so these go by name: the language's since
# ES2017, and those of the DOM that one of the oldest browsers lacks.
NEWER_NAMES = {
    *("flat", "flatMap", "fromEntries", "trimStart", "trimEnd", "matchAll", "replaceAll", "at"),
    *("finally", "allSettled", "any", "withResolvers", "hasOwn", "groupBy", "fromAsync", "with"),
    *("findLast", "findLastIndex", "toSorted", "toReversed", "toSpliced", "union", "intersection"),
    *("difference", "isSubsetOf", "globalThis", "BigInt", "WeakRef", "Iterator", "Temporal"),
    *("replaceChildren", "requestSubmit", "submitter", "checkVisibility", "inert", "getAnimations"),
    *("showModal", "showPopover", "showPicker", "startViewTransition", "setHTMLUnsafe", "canParse"),
    *("structuredClone", "randomUUID", "reportError", "requestIdleCallback", "BroadcastChannel"),
    *("AbortSignal", "OscillatorNode", "GainNode", "ListFormat", "RelativeTimeFormat", "Segmenter"),
    *("ariaLabel", "ariaPressed", "ariaHidden", "ariaExpanded", "wakeLock", "userActivation"),
}
NEWER_SELECTORS = ":has(", ":is(", ":where(", ":focus-visible"


def faults_in(script: str) -> list[tuple[int, str]]:
    """Each thing that is too new, after the number of its line."""
    faults = []

    def look_at(node: Any, place: Any) -> None:
        if fault := _fault_of(node):
            faults.append((place.start.line, fault))

    try:
        esprima.parseScript(script, {"loc": True}, look_at)
    except esprima.Error as error:
        faults.append((error.lineNumber, f"not ES2017: {error.message}"))
    return faults


def _fault_of(node: Any) -> str | None:
    if node.type == "Identifier" and node.name in NEWER_NAMES:
        return f"an old browser has no {node.name}"
    if node.type == "Import":
        return "not ES2017: import()"
    if any(each.type in ("SpreadElement", "RestElement") for each in node.properties or ()):
        return "not ES2017: ... in an object"
    if node.regex and (set(node.regex.flags) - set("gimuy") or "(?<" in node.regex.pattern):
        return f"not ES2017: {node.raw}"
    if node.type == "Literal" and any(each in node.raw for each in NEWER_SELECTORS):
        return f"an old browser throws on the selector {node.raw}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", type=Path, nargs="+")
    faults = [
        f"{path}:{line}: {fault}\n"
        for path in parser.parse_args().scripts
        for line, fault in faults_in(path.read_text(encoding="utf-8"))
    ]
    sys.stdout.writelines(faults)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
