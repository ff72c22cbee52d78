import { reloadPage } from "./dom.js";

const ATTEMPTS = 4;
const RETRY_MS = 1000;
const UNREACHABLE = "The server cannot be reached; check that it is running, then try again.";

/** Who is signed in, and to which workspace. Filled in by `connect`. */
export const visit = { name: "", role: "", mayRule: false, mayPropose: false, base: "", head: 0 };

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function connect() {
  const [{ id, head, you }] = (await request("/v1/workspaces")).items;
  const rights = { mayRule: you.role === "owner", mayPropose: you.role !== "reader" };
  Object.assign(visit, you, rights, { base: `/v1/workspaces/${id}`, head });
}

export function read(what, query = {}) {
  return request(`/page/${what}?${queryText(query)}`);
}

export function queryText(query) {
  return String(new URLSearchParams(Object.entries(query).filter(([, value]) => value !== "" && value != null)));
}

/** Each attempt carries the same key, so a write whose answer was lost is not recorded twice. */
export async function write(what, body) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  for (let attempt = 1; ; attempt++) {
    try {
      return await request(`${visit.base}/${what}`, { method: "POST", headers, body: JSON.stringify(body) });
    } catch (error) {
      if (!error.mayPass || attempt === ATTEMPTS) throw error;
      await pause(RETRY_MS);
    }
  }
}

/** Wraps a loader to give { found } or { error }, and neither if a later call has overtaken it. */
export function latestOnly(load) {
  let calls = 0;
  return async (...given) => {
    const call = ++calls;
    const outcome = await load(...given).then((found) => ({ found }), (error) => ({ error }));
    return call === calls ? outcome : {};
  };
}

async function request(path, options = {}) {
  // Tabs share one cookie, so the server is told whose name this tab shows.
  const shown = visit.name && { "Inforce-Shown-As": encodeURIComponent(`${visit.role} ${visit.name}`) };
  const response = await fetch(path, { ...options, headers: { ...options.headers, ...shown } }).catch(() => null);
  if (response?.status === 401) reloadPage(); // to the sign-in form, or to the name that is signed in now
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  const mayPass = !body || [429, 503].includes(response.status);
  throw Object.assign(new Error(body?.message ?? UNREACHABLE), { code: body?.code, mayPass });
}
