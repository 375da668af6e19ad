// Run by Node.js in the build's scratch folder. Only Pyodide's own Python can write its bytecode.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const python = await loadPyodide();
python.mountNodeFS("/build", process.cwd());
python.runPython(`
import py_compile, sys, zipfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path[:0] = ["/build/kit", "/build/libraries"]
import gettext, numpy.random, numpy.typing, seasonkit.hosts.site.session, seasonkit.harvest.odds.survey

def compile_to(target, source, name):
    never = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(source, str(target), name, doraise=True, invalidation_mode=never)

# The whole kit, and as much of NumPy and the standard library as it has just imported.
files = sorted({getattr(module, "__file__", None) or "" for module in list(sys.modules.values())})
sources = [*Path("/build/kit").rglob("*.py")]
sources += [Path(file) for file in files if file.startswith("/build/libraries/") and file.endswith(".py")]
for source in sources:
    compile_to(source.with_suffix(".pyc"), source, str(source).removeprefix("/build"))
    source.unlink()
stdlib = next(place for place in sys.path if place.endswith(".zip"))
with zipfile.ZipFile(stdlib) as archive:
    for file in files:
        if file.startswith(stdlib) and file.endswith(".py"):
            name = file.removeprefix(stdlib + "/")
            compile_to(Path("/build/stdlib", name + "c"), archive.extract(name, "/tmp"), file)
`);
