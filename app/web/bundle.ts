/** The files that the exporter packed into the page. */
export interface Bundle {
  /** The key of saved progress. */
  id: string;
  title: string;
  entry: string;
  /** For each level, those of `pick_up`, `use_key` and `wait` that can do anything in it. */
  spotActions: string[][];
  read: (name: string) => Uint8Array;
}

/** Takes base64 of gzip of a line of JSON, and then the bytes of the files that it lists. */
export async function unpack(base64: string): Promise<Bundle> {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());

  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))) as Bundle & { files: [string, number][] };
  const files = new Map(index.files.map(([name, size]) => [name, bytes.subarray(at, (at += size))]));
  const read = (name: string): Uint8Array => {
    const file = files.get(name);
    if (!file) throw new Error(`the page lacks ${name}`);
    return file;
  };
  const spotActions = JSON.parse(new TextDecoder().decode(read("spot-actions"))) as string[][];
  return { id: index.id, title: index.title, entry: index.entry, spotActions, read };
}
