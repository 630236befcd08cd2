#!/usr/bin/env python3
"""Validates the SARIF of every case file against the schema. It needs python3-jsonschema."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import jsonschema

from measure import ROOT


def faults_of(source: Path, validator: jsonschema.protocols.Validator) -> list[str]:
    command = [ROOT / "build/bin/gradus", "verify", "--format", "sarif", "--show-checks", source]
    log = json.loads(subprocess.run(command, capture_output=True, cwd=ROOT, check=False).stdout)
    run = log["runs"][0]
    rules = {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    return [error.message for error in validator.iter_errors(log)] + [
        f"no rule '{result['ruleId']}'" for result in run["results"] if result["ruleId"] not in rules
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schema", type=Path, help="sarif-schema-2.1.0.json, from OASIS")
    schema = json.loads(parser.parse_args().schema.read_text())
    validator = jsonschema.validators.validator_for(schema)(schema, format_checker=jsonschema.FormatChecker())
    sources = [path for path in sorted((ROOT / "tests/cases").rglob("*")) if path.suffix in (".c", ".c0", ".heyvl")]
    faults = [f"{source}: {fault}" for source in sources for fault in faults_of(source, validator)]
    print(*faults, f"{len(sources)} files, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
