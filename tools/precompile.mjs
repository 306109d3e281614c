/** Runs the given script in the Pyodide of the working folder: bytecode fits only the Python that made it. */

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(resolve("pyodide.mjs")).href);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const name of ["libraries.zip", "rules.zip"]) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(name)), "zip", { extractDir });
}
pyodide.runPython(readFileSync(argv[2], "utf8"));
for (const name of ["standard-bytecode.zip", "other-bytecode.zip"]) {
  writeFileSync(name, pyodide.FS.readFile(name));
}
