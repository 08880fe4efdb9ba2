// The siren at the end of a period.

/** @type {AudioContext | undefined} */
let audio;

/** A browser lets sound start only from a tap or a key, so this gets ready at each one. */
export function armSiren() {
  const arm = () => {
    audio ??= window.AudioContext && new AudioContext();
    audio?.resume().catch(() => {});
  };
  // Without this, an iPhone's mute switch silences the siren.
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = "playback";
  document.addEventListener("click", arm);
  document.addEventListener("keydown", arm);
}

/** Whether the page has been touched, and so can make a sound. */
export const sirenIsArmed = () => Boolean(audio);

export function soundSiren() {
  if (!audio) return;
  navigator.vibrate?.([400, 150, 400, 150, 800]);
  const siren = new OscillatorNode(audio, { type: "sawtooth", frequency: 440 });
  siren.connect(new GainNode(audio, { gain: 0.3 })).connect(audio.destination);
  siren.start();
  siren.stop(audio.currentTime + 1.5);
}
