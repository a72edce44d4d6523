// What the browser keeps for the page. Where storage is blocked or full, the tab's history entry stands in for it.

/** Safari refuses more than three changes to the history in a second. */
const SAVE_TO_HISTORY_MS = 1000;

/** @returns {Record<string, string | null>} */
const inHistory = () => history.state ?? {};

/** @param {"localStorage" | "sessionStorage"} name */
function storage(name) {
  /**
   * @template T
   * @param {(storage: Storage) => T} use
   */
  function attempt(use) {
    try {
      return use(window[name]);
    } catch {
      return null;
    }
  }
  return {
    /** @param {string} key */
    get: (key) => attempt((it) => it.getItem(key)) ?? inHistory()[key] ?? null,
    /**
     * @param {string} key
     * @param {string | null} value Null removes it.
     */
    set(key, value) {
      const isStored = attempt((it) => {
        it.removeItem(key);
        if (value !== null) it.setItem(key, value);
        return true;
      });
      const rest = isStored ? null : value;
      if (rest !== (inHistory()[key] ?? null)) history.replaceState({ ...inHistory(), [key]: rest }, "");
    },
    keys: () => [...(attempt(Object.keys) ?? []), ...Object.keys(inHistory())],
  };
}

/** Kept for every tab of this browser. */
export const device = storage("localStorage");
/** Kept for this tab, through reloads. */
export const tab = storage("sessionStorage");

/**
 * Changes the address without loading anything.
 * @param {string} address
 */
export const setAddress = (address) => history.replaceState(history.state, "", address);

/**
 * Loads another of the server's pages, which can read all that this one has stored.
 * @param {string} address
 */
export function navigate(address) {
  if (!history.state) return location.assign(address);
  setAddress(address);
  location.reload();
}

/** The secrets in the address, which are then taken out of it so that they stay out of the history. */
export function takeSecrets() {
  const secrets = new URLSearchParams(location.hash.slice(1));
  setAddress(location.pathname + location.search);
  addEventListener("hashchange", () => location.reload());
  return secrets;
}

/**
 * Saves something whenever the page may be about to end. A phone ends a hidden page without another event.
 * @param {() => void} save
 */
export function onLeaving(save) {
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
  // By then it is too late to change the history entry.
  setInterval(() => history.state && save(), SAVE_TO_HISTORY_MS);
}
