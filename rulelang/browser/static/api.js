// Requests to the server. The key stays in the address's fragment, which no request carries.

export class Refused extends Error {
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

export async function request(route, { query = {}, body, signal } = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  const response = await fetch(`/api/${route}?${new URLSearchParams(given)}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${location.hash.slice(1)}` },
    body: !body || body instanceof Blob ? body : JSON.stringify(body),
    signal,
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ error: "The server could not do that." }));
  throw new Refused(response.status, answer.error);
}

export async function ask(route, details) {
  const response = await request(route, details);
  return response.status === 204 ? null : response.json();
}

export async function findKey() {
  if (location.hash.length < 2) history.replaceState(null, "", `#${(await ask("key")).key}`);
}
