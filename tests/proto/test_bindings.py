import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
GENERATED = ROOT / "drivers" / "generated"


def bindings(folder):
    return {path.name: path.read_text("utf-8") for path in folder.glob("*_pb2.py*")}


def test_the_bindings_are_current(tmp_path):
    schemas = [f"proto/{path.name}" for path in (ROOT / "proto").glob("*.proto")]
    outputs = [f"--python_out={tmp_path}", f"--pyi_out={tmp_path}"]
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-Idrivers/generated=proto"]
    subprocess.run([*protoc, *outputs, *schemas], cwd=ROOT, check=True)
    assert bindings(tmp_path / "drivers" / "generated") == bindings(GENERATED)


def test_the_oldest_protobuf_that_we_allow_accepts_the_bindings():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    made_for = re.search(r"Protobuf Python Version: (\S+)", bindings(GENERATED)["vision_pb2.py"])
    assert f"protobuf>={made_for[1]}" in project["dependencies"]
