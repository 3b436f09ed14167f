import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createDocument } from '../document';

const DAY_MS = 24 * 60 * 60 * 1000;
const VERSION_1 = JSON.parse(readFileSync('e2e/frozen/v1-own-work.storage', 'utf8'));

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

beforeEach(() => {
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal('localStorage', new Storage());
  vi.stubGlobal(
    'BroadcastChannel',
    class extends EventTarget {
      postMessage() {}
    },
  );
  vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'] });
});
// Test files share a process, so a stopped clock would hang the next file's timers.
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** Modules of its own, and the storage of all the others. */
async function openTab() {
  vi.resetModules();
  const tab = {
    ...(await import('./documents')),
    ...(await import('./database')),
    ...(await import('../../workers/data-by-hash')),
  };
  tab.startDocuments({ onChange() {}, onFork() {} });
  await tab.saveDrafts();
  return tab;
}

const namesIn = async (tab) =>
  (await tab.listDocuments()).entries.map(({ name }) => name).sort((a, b) => a.localeCompare(b));
const newest = async (tab) => tab.loadDocument((await tab.listDocuments()).entries[0].id);

const fillStorage = () =>
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError');
  });

const SHA256 = 'a'.repeat(64);

function withData(tab) {
  tab.heldData.set(SHA256, new Blob(['12']));
  const data = { sha256: SHA256, byteLength: 2, origin: 'x', shape: [2], format: 'i8' };
  return createDocument({ source: 'with data', views: { compare: { data } } });
}

async function isDataSaved() {
  const tab = await openTab();
  await tab.loadData([SHA256]);
  return tab.heldData.has(SHA256);
}

test("version 1's work leaves localStorage only once the database has it", async () => {
  Object.assign(localStorage, VERSION_1, { 'narrowcast:work:1-unreadable-x': '{' });
  const full = fillStorage();
  expect(await namesIn(await openTab())).toEqual(['@negate']);
  expect(localStorage).toMatchObject(VERSION_1);
  full.mockRestore();
  await openTab();
  expect(Object.keys(localStorage)).toEqual(['narrowcast:work:1-unreadable-x']);
  expect((await newest(await openTab())).document).toMatchObject(JSON.parse(Object.values(VERSION_1)[0]).document);
});

test.each([0, 2 ** 20])(
  'an edit amid %i spaces that a closing page could not write is there on the next visit',
  async (length) => {
    const amid = (word) => ' '.repeat(length) + word + ' '.repeat(length);
    const tab = await openTab();
    await tab.saveWork(createDocument({ source: amid('old') }));
    const old = await newest(tab);
    const full = fillStorage();
    await tab.saveWork(createDocument({ source: amid('newer') }), old);
    expect(tab.secureDrafts()).toBe(false);
    expect(JSON.stringify(localStorage).length).toBeLessThan(10_000);
    await tab.saveDrafts();
    full.mockRestore();
    const next = await openTab();
    expect(await namesIn(next)).toEqual(['newer']);
    expect((await newest(next)).document.source === amid('newer')).toBe(true);
    expect(Object.keys(localStorage)).toEqual([]);
  },
);

test('Delete and Undo bring back the latest state, even one that storage refused', async () => {
  const tab = await openTab();
  await tab.saveWork(createDocument({ source: 'old' }));
  const old = await newest(tab);
  fillStorage();
  await tab.saveWork(createDocument({ source: 'new' }), old);
  const [restore, again] = await Promise.all([tab.deleteDocument(old.id), tab.deleteDocument(old.id)]);
  expect([await namesIn(tab), again]).toEqual([[], undefined]);
  await restore();
  expect(await namesIn(tab)).toEqual(['new']);
});

test('edits of one state in two tabs are both kept, and a view of an old state overwrites nothing', async () => {
  const [first, second, looking] = [await openTab(), await openTab(), await openTab()];
  await first.saveWork(createDocument({ source: 'old' }));
  const old = await newest(first);
  await Promise.all([
    first.saveWork(createDocument({ source: 'one' }), old),
    second.saveWork(createDocument({ source: 'two' }), old),
  ]);
  looking.putDraft({ ...old, document: { ...old.document, panel: 'target' } });
  await looking.saveDrafts();
  expect(await namesIn(looking)).toEqual(['one', 'two']);
});

test('data is collected some time after its last document, and Undo writes it again', async () => {
  const tab = await openTab();
  await tab.saveWork(withData(tab));
  await tab.collectData(0);
  expect(await isDataSaved()).toBe(true);
  const restore = await tab.deleteDocument((await newest(tab)).id);
  await tab.collectData(DAY_MS);
  expect(await isDataSaved()).toBe(true);
  vi.setSystemTime(Date.now() + 2 * DAY_MS);
  await tab.collectData(DAY_MS);
  expect(await isDataSaved()).toBe(false);
  await restore();
  expect(await isDataSaved()).toBe(true);
});
