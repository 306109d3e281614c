/** Starts Python from the module's own `runtime` folder, and says how far it has come. */

const RUNTIME = new URL("../../runtime/", import.meta.url).href;
const DOWNLOADED_PERCENT = 60;
const BOOTED_PERCENT = 80;

/**
 * Pyodide fetches its own files. It takes an error page for a file, and waits for ever when its WebAssembly
 * is missing or served with another type. So every download in this worker is checked, and counted.
 * @param {(bytes: number) => void} count
 * @returns {Promise<never>}  Rejects with the first failure.
 */
function watchDownloads(count) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_resolve, reject) => {
    /** @param {RequestInfo | URL} address */
    const download = async (address) => {
      // Asking the host each time keeps a cache from mixing two releases.
      const response = await fetch(address, { cache: "no-cache" });
      if (!response.ok) throw new Error(`${address} could not be fetched (${response.status}).`);
      const counter = new WritableStream({ write: (chunk) => count(chunk.length) });
      response.clone().body?.pipeTo(counter).catch(reject);
      return response;
    };
    /** @type {typeof instantiateStreaming} */
    const instantiate = async (source, imports) => {
      const response = await source;
      return response.headers.get("Content-Type") === "application/wasm"
        ? instantiateStreaming(response, imports)
        : WebAssembly.instantiate(await response.arrayBuffer(), imports);
    };
    /** @param {unknown} error */
    const fail = (error) => new Promise(() => reject(error));
    self.fetch = (address) => download(address).catch(fail);
    WebAssembly.instantiateStreaming = (source, imports) => instantiate(source, imports).catch(fail);
  });
}

/** @param {(percent: number) => void} progress */
async function load(progress) {
  const archives = ["libraries.zip", "rules.zip"].map(async (name) =>
    (await fetch(RUNTIME + name)).arrayBuffer(),
  );
  const { loadPyodide } = await import(`${RUNTIME}pyodide.mjs`);
  /** @type {Pyodide} */
  const pyodide = await loadPyodide({ indexURL: RUNTIME, env: { PYTHONDONTWRITEBYTECODE: "1" } });
  progress(BOOTED_PERCENT);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(await archive, "zip", { extractDir });
  /** @type {PythonRules} */
  const rules = pyodide.pyimport("wildbond.embedded.connection");
  return { pyodide, rules };
}

/**
 * @param {number} runtimeBytes  About how much there is to download.
 * @param {(percent: number) => void} progress
 */
export function startPython(runtimeBytes, progress) {
  let downloaded = 0;
  const failure = watchDownloads((bytes) => {
    downloaded += bytes;
    progress(DOWNLOADED_PERCENT * Math.min(1, downloaded / runtimeBytes));
  });
  return Promise.race([failure, load(progress)]);
}
