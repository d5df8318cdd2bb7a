// The engine's weights. Noughts and crosses against the full-strength expert needs none, so each file is
// fetched when a search first does, and then kept for playing offline.

import exact from "../../../crates/noughts/weights/exact.bin?url";
import freestyle from "../../../crates/noughts/weights/freestyle.bin?url";
import renju from "../../../crates/noughts/weights/renju.bin?url";
import short from "../../../crates/noughts/weights/short.bin?url";
import { acceptsWeights, missingWeights } from "./engine";

const ADDRESSES: Record<string, string> = { exact, freestyle, renju, short };
/** Several copies of the site may share an origin, and so its caches. */
const CACHE = `noughts weights ${new URL(".", location.href).pathname}`;
const PATIENCE_MS = 10_000;

const fetched = new Map<string, Uint8Array>();

/** Nothing if it needs none, or if they cannot be had just now: the engine then makes do without. */
export async function weightsFor(question: string): Promise<Uint8Array | undefined> {
  const name = missingWeights(question);
  if (name === undefined) return undefined;
  const weights =
    fetched.get(name) ?? (await load(ADDRESSES[name] ?? name, question).catch(() => undefined));
  if (weights) fetched.set(name, weights);
  return weights;
}

async function load(address: string, question: string): Promise<Uint8Array | undefined> {
  const cache = await openCache();
  const kept = await cache?.match(address);
  const response = kept ?? (await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) }));
  const weights = new Uint8Array(await response.clone().arrayBuffer());
  // A host may send a page of its own in their place, and call that a success.
  if (!acceptsWeights(question, weights)) return undefined;
  // With storage full, the weights still serve while the page is open.
  if (!kept) await cache?.put(address, response).catch(() => undefined);
  return weights;
}

/** Without an earlier version's files. There is none on a plain http:// host, or if storage is forbidden. */
async function openCache(): Promise<Cache | undefined> {
  try {
    const cache = await caches.open(CACHE);
    const current = Object.values(ADDRESSES).map((it) => new URL(it, location.href).href);
    const stale = (await cache.keys()).filter((it) => !current.includes(it.url));
    await Promise.all(stale.map((it) => cache.delete(it)));
    return cache;
  } catch {
    return undefined;
  }
}
