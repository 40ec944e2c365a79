// The service worker of the static folder, which keeps all its files for use with no network.

/** `build.js` fills this in. Another version makes the browser fetch all the files again. */
const FOLDER = { version: "", files: [""] };

const worker = /** @type {any} */ (globalThis);
const PREFIX = `xsolve ${worker.registration.scope} `;
const CACHE = PREFIX + FOLDER.version;

async function store() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FOLDER.files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request @returns {Promise<Response>} */
async function answer(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(store()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(answer(event.request)));
