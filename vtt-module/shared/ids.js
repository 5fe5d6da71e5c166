/** @import { Reply, Request } from "#protocol" */

/**
 * @template T
 * @typedef {T extends unknown ? Omit<T, "id"> & { id?: string | null } : never} WithoutId
 */
/** @typedef {WithoutId<Request>} Draft A request that may still lack its id. */
/** @typedef {(request: Draft) => Promise<Reply | undefined>} Send Shows any refusal itself, and never rejects. */

/** 32 random hex digits. Plain-http pages have no `crypto.randomUUID`. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Draft} draft */
export function withId(draft) {
  return /** @type {Request & { id: string }} */ ({ ...draft, id: draft.id ?? newId() });
}
