"""Checks the schema against every game and against some slips, and that the reference page is current."""
import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import yaml

SLIPS = [
    "actor: {}",
    "actors: {a: {atributes: {}}}",
    "effects: {e: {duration: 5}}",
    "effects: {e: {triggers: {damagd: burn}}}",
    "effects: {e: {requires: {some: a}}}",
    "abilities: {a: {repeat: 3}}",
    "abilities: {a: {on_end: [{at: 1s, heal: 1}]}}",
    "abilities: {a: {do: [{hitscan: {damge: 1}}]}}",
    "actors: {a: {slots: {bag: {role: sack}}}}",
]


def riposte(*words: str) -> str:
    return subprocess.run([sys.argv[1], *words], check=True, capture_output=True, text=True).stdout


def faults() -> list[str]:
    schema = json.loads(riposte("schema"))
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    found = [f"the schema accepts {slip}" for slip in SLIPS if validator.is_valid(yaml.safe_load(slip))]
    for path in [*Path("games").rglob("*.yaml"), *Path("tests/scenarios").rglob("*.yaml")]:
        error = jsonschema.exceptions.best_match(validator.iter_errors(yaml.safe_load(path.read_bytes())))
        if error:
            found.append(f"{path}: {list(error.absolute_path)}: {error.message[:200]}")
    if riposte("schema", "--markdown") != Path("docs/rules-reference.md").read_text(encoding="utf-8"):
        found.append("the reference is stale; run: riposte schema --markdown >docs/rules-reference.md")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
