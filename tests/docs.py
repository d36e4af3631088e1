"""Checks the README and the manual against the product. Takes the command line's path and the C compiler's.

A page's blocks are taken in order, in one scratch folder:

  yaml   is compiled, and its scenarios are run
  sh     is run
  c      is compiled as the body of a function, after docs.h; a line of `...` is left out
  text   is for what cannot run here

A whole C program must be one of examples/, and any other block must be lines of a file that is built elsewhere. Hidden
from the reader, `<!-- given` TEXT `-->` puts text before the next block, and `<!-- given FILE` TEXT `-->` writes a file.
Everywhere, links must lead somewhere, and the API's names, subcommands, options and make targets must exist.
"""
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RIPOSTE, COMPILER = sys.argv[1:]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(?P<language>\w*)\n(?P<code>.*?)^```$|^<!-- given ?(?P<file>\S*)\n(?P<given>.*?)^-->$", re.M | re.S)
BUILT = {"cmake": "tests/install/CMakeLists.txt", "csharp": "bindings/csharp/*.cs", "ts": "bindings/js/*.ts"}


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def riposte(*words: str) -> str:
    return subprocess.run([RIPOSTE, *words], capture_output=True, text=True).stdout


API = set(re.findall(r"\w+", "".join(map(read, ROOT.glob("include/riposte/*.h"))) + read(ROOT / "cmake/library.cmake")))
TARGETS = set(re.findall(r"^([a-z-]+):", read(ROOT / "Makefile"), re.M))
HELP = {name: riposte(name, "--help") for name in re.findall(r"^  ([a-z]+) ", riposte("--help"), re.M)}


def failure(folder: Path, *command: str, text: str = "") -> str:
    """What a command printed, if it failed."""
    settings = {**os.environ, "PATH": f"{Path(RIPOSTE).parent}:{os.environ['PATH']}", "XDG_CACHE_HOME": str(folder)}
    done = subprocess.run(command, cwd=folder, env=settings, input=text, capture_output=True, text=True)
    return f"exit {done.returncode}\n{done.stdout[-2000:]}{done.stderr}" if done.returncode else ""


def is_excerpt(code: str, source: Path) -> bool:
    """Whether the source has all of these lines, in order."""
    rest = map(str.strip, read(source).splitlines())
    return all(line.strip() in rest for line in code.splitlines())


def block_fault(language: str, code: str, folder: Path) -> str:
    if language == "yaml":
        (folder / "block.yaml").write_text(code, encoding="utf-8")
        return failure(folder, RIPOSTE, "test" if re.search("^tests:", code, re.M) else "check", "block.yaml")
    if language == "sh":
        return failure(folder, "bash", "-euo", "pipefail", "-c", code)
    if language == "c" and "int main(" in code:
        return "" if code in map(read, ROOT.glob("examples/*.c")) else "is not one of the examples"
    if language == "c":
        body = re.sub(r"^ *\.\.\.$", "", code, flags=re.M)
        return failure(folder, COMPILER, "-std=c23", "-fsyntax-only", "-Wall", "-Wno-unused", "-Werror", f"-I{ROOT}/include",
                       "-include", f"{ROOT}/tests/docs.h", "-xc", "-", text=f"void block(void) {{\n#line 1\n{body}}}\n")
    if language in BUILT:
        return "" if any(is_excerpt(code, source) for source in ROOT.glob(BUILT[language])) else f"is not in {BUILT[language]}"
    return "" if language == "text" else f"nothing checks the language '{language}'"


def block_faults(text: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "games").symlink_to(ROOT / "games")
        given = ""
        for block in BLOCK.finditer(text):
            if block["file"]:
                (folder / block["file"]).write_text(block["given"], encoding="utf-8")
            elif block["given"]:
                given = block["given"]
            else:
                if fault := block_fault(block["language"], given + block["code"], folder):
                    yield f"the block at line {len(text[:block.start()].splitlines()) + 1}: {fault}"
                given = ""


def anchors(page: Path) -> set[str]:
    headings = re.findall("^#+ (.*)", BLOCK.sub("", read(page)), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_faults(page: Path) -> Iterator[str]:
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", read(page))):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"a link leads nowhere: {path}#{anchor}"


def name_faults(text: str) -> Iterator[str]:
    yield from (f"the API has no {name}" for name in re.findall(r"\b(?:rp|RP)_\w+", text) if name not in API)
    code = "\n".join([block["code"] or "" for block in BLOCK.finditer(text)] + re.findall("`(.+?)`", BLOCK.sub("", text)))
    yield from (f"make has no target {name}" for name in re.findall(r"\bmake ([a-z-]+)", code) if name not in TARGETS)
    for name, words in re.findall(r"(?<![\w\"])riposte ([a-z]+)([^|#\n]*)", code):
        if name not in HELP:
            yield f"riposte has no command {name}"
        elif "--" in HELP[name]:  # One that was not built lists no options.
            yield from (f"riposte {name} has no {each}" for each in re.findall(r"--[a-z-]+", words) if each not in HELP[name])


def faults() -> Iterator[str]:
    for page in PAGES:
        for fault in [*block_faults(read(page)), *link_faults(page), *name_faults(read(page))]:
            yield f"{page.relative_to(ROOT)}: {fault}"
    yield from (f"README.md does not lead to {page.name}" for page in PAGES[1:] if f"(docs/{page.name})" not in read(PAGES[0]))
    listed = read(ROOT / "docs/command-line.md")
    for name in [*HELP, *(f"make {target}" for target in TARGETS - {"all"})]:
        if not re.search(f"^\\| `{name}[ `]", listed, re.M):
            yield f"docs/command-line.md does not list {name}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
