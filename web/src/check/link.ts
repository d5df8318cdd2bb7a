// A teacher's exercise file, carried in the address as `#exercise1=`, then the file in zlib's format
// and base64url. The digit is the version of this form. zlib's checksum shows up a link cut short.

const PREFIX = "#exercise1=";

async function through(bytes: Uint8Array, stream: GenericTransformStream): Promise<Uint8Array> {
  const output = new Blob([new Uint8Array(bytes)]).stream().pipeThrough(stream);
  return new Uint8Array(await new Response(output).arrayBuffer());
}

export async function hashOf(exercise: Uint8Array): Promise<string> {
  const packed = await through(exercise, new CompressionStream("deflate"));
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function exerciseIn(hash: string): Promise<Uint8Array | undefined> {
  if (!hash.startsWith("#exercise")) return undefined;
  if (!hash.startsWith(PREFIX)) throw new Error("the link is not one that this version can read");
  try {
    const base64 = hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
    return await through(packed, new DecompressionStream("deflate"));
  } catch {
    throw new Error("the link is damaged or cut short, so copy the whole of it again");
  }
}
