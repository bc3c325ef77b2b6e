"""Build what the site needs to run Python in the reader's browser: `python web/build.py FOLDER`."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

WEB = Path(__file__).parent
PYODIDE = WEB / "node_modules" / "pyodide"
NODE_VERSION = 26  # as in package.json
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def run(program: str, *arguments: str | Path) -> None:
    subprocess.run([shutil.which(program) or program, *arguments], cwd=WEB, check=True)


def has_supported_node() -> bool:
    """Whether npm and a Node.js of at least NODE_VERSION are on PATH."""
    if not (shutil.which("npm") and shutil.which("node")):
        return False
    version = subprocess.check_output(["node", "--print", "process.versions.node"], text=True)
    return int(version.partition(".")[0]) >= NODE_VERSION


def build(target: Path) -> None:
    run("npm", "ci", "--silent", "--no-audit", "--no-fund", "--ignore-scripts")
    bundle = ["editor.js", "--bundle", "--minify", "--format=esm", "--log-level=warning"]
    run("npx", "esbuild", *bundle, f"--outdir={target}")
    for name in "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json":
        shutil.copy(PYODIDE / name, target)
    with TemporaryDirectory() as archives:
        wheels = ["--quiet", "--no-deps", "--only-binary", ":all:", "-r", "requirements.txt"]
        run(sys.executable, "-m", "pip", "download", *PLATFORM, *wheels, "-d", archives)
        shutil.copy(PYODIDE / "python_stdlib.zip", archives)
        run("node", "shrink.js", archives, target)


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    shutil.rmtree(folder, ignore_errors=True)
    if has_supported_node():
        with TemporaryDirectory() as unfinished:
            build(Path(unfinished))
            shutil.copytree(unfinished, folder)
            folder.chmod(0o755)
    else:
        print(f"Node.js {NODE_VERSION} was not found: the site has no Run controls or puzzle form.")
