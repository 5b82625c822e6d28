"""What `lockscope-cli audit --json` does, as a Python script.

Usage: read_audit.py LOG
"""
import json
import sys

entries = {}
with open(sys.argv[1]) as file:
    for line in file:
        record = json.loads(line)
        del record["record"]
        entries.setdefault(record["audit_id"], {}).update(record)
sys.stdout.write("".join(json.dumps(entry) + "\n" for entry in entries.values()))
