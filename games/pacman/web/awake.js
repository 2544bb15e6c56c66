// Keeping the screen on. A phone that sleeps stops giving its location.

/** @type {WakeLockSentinel | undefined} */
let lock;
let wanted = false;
let refused = false;

async function acquire() {
  if (!wanted || document.hidden || (lock && !lock.released)) return;
  try {
    lock = await navigator.wakeLock.request("screen");
    refused = false;
    if (!wanted) await lock.release();
  } catch {
    refused = true;
  }
}

// The lock is lost whenever the page is hidden, and Safari grants it only after a tap.
document.addEventListener("visibilitychange", acquire);
addEventListener("click", acquire);

/** @param {boolean} awake */
export function keepAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  void (awake ? acquire() : lock?.release());
}

export const maySleep = () => wanted && refused;
