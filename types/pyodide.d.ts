// The little of Pyodide that the worker uses, and the Python that it calls.

type FileWrite = (stream: unknown, buffer: Uint8Array, offset: number, length: number, position: number) => number;

/** Emscripten's file system. */
interface PythonFiles {
  mkdir(path: string): void;
  writeFile(path: string, content: Uint8Array): void;
  stat(path: string): { size: number };
  open(path: string, flags: string): unknown;
  read: FileWrite;
  close(stream: unknown): void;
  lookupPath(path: string): { node: { usedBytes: number; stream_ops: { write: FileWrite } } };
}

interface Pyodide {
  FS: PythonFiles;
  runPython(code: string): string;
  pyimport<T>(name: string): T;
  unpackArchive(archive: ArrayBuffer, format: "zip", options: { extractDir: string }): void;
}

/** A Python object stays in memory until JavaScript lets go of it. */
interface PythonObject {
  destroy(): void;
}

interface PythonConnection extends PythonObject {
  receive(frame: string): Iterable<string> & PythonObject;
  readonly is_drawing: boolean;
  draw(): Iterable<string> & PythonObject;
  close(): void;
}

/** `wildbond.embedded.connection` */
interface PythonRules {
  connect(folder: string): PythonConnection | undefined;
  export_rulings(folder: string): string;
}
