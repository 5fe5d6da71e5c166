const NOTES_HZ = [587, 880, 1175];
const NOTE_SECONDS = 0.11;
const RING_SECONDS = 0.6;
const BUZZ_MS = [180, 80, 180];

/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound only after a tap or a key, so call this from one. */
export function unlockChime() {
  if (typeof AudioContext === "undefined") return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

export const isChimeLocked = () => !audio && !navigator.userActivation?.hasBeenActive;

/**
 * Three rising notes, and a buzz where the device has one.
 * @param {number} [volume] From 0 to 1. At 0 it only buzzes.
 */
export function chime(volume = 1) {
  if (!audio && navigator.userActivation?.hasBeenActive) unlockChime();
  if (!audio) return;
  navigator.vibrate?.(BUZZ_MS);
  if (volume <= 0 || audio.state !== "running") return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(0.3 * volume, start);
    fade.gain.exponentialRampToValueAtTime(0.0001, start + RING_SECONDS);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(start + RING_SECONDS);
  }
}
