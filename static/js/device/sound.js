/** Every sound is synthesised, so there is nothing to download. */

/** @typedef {"click" | "shuffle" | "draw" | "pass" | "turn" | "score" | "low" | "refused" | "won" | "triumph" | "ended" | "called"} SoundName */
/** @typedef {ReturnType<typeof createSound>} Sound */

/** @type {Record<SoundName, (audio: AudioContext) => void>} */
const SOUNDS = {
  click(audio) {
    const pitch = 0.92 + Math.random() * 0.16;
    knock(audio, { frequency: 2400 * pitch, length: 0.035, volume: 1.1 });
    knock(audio, { frequency: 3600 * pitch, length: 0.02, volume: 0.4, delay: 0.028 });
    tone(audio, { frequency: 210 * pitch, length: 0.07, volume: 0.3 });
  },
  // Tiles that jostle, ever more softly.
  shuffle(audio) {
    for (let count = 0; count < 22; count++) {
      const [frequency, delay] = [1500 + Math.random() * 2200, (count + Math.random()) * 0.03];
      knock(audio, { frequency, length: 0.03, volume: 0.45 - count * 0.015, delay });
    }
  },
  draw: (audio) => knock(audio, { frequency: 900, length: 0.12, volume: 0.35 }),
  // Two knocks on the table, as players do it.
  pass(audio) {
    for (const delay of [0, 0.14]) {
      knock(audio, { frequency: 420, length: 0.06, volume: 1.2, delay });
      tone(audio, { frequency: 120, length: 0.09, volume: 0.35, delay });
    }
  },
  turn: (audio) => melody(audio, [659, 880], 0.08, 0.38),
  score: (audio) => melody(audio, [784, 988, 1319], 0.09, 0.1),
  low: (audio) => melody(audio, [988, 740, 988, 740], 0.18, 0),
  refused: (audio) => tone(audio, { frequency: 150, length: 0.16, volume: 0.2 }),
  won: (audio) => melody(audio, [523, 659, 784, 1047], 0.12, 0.45),
  triumph(audio) {
    melody(audio, [392, 523, 659, 784], 0.11, 0.45);
    for (const frequency of [523, 659, 784, 1047]) {
      tone(audio, { frequency, length: 1.3, volume: 0.07, delay: 0.9 });
    }
  },
  ended: (audio) => melody(audio, [523, 392], 0.1, 0.45),
  called: (audio) => melody(audio, [784, 1047, 1319, 1047, 1319], 0.25, 0),
};

/** Audio that is allowed starts within this time. Otherwise it waits for a gesture. */
const WAKING_MS = 300;

/** @param {() => boolean} isOn */
export function createSound(isOn) {
  /** @type {AudioContext | null} */
  let audio = null;

  // Browsers keep audio suspended until a gesture.
  function wake() {
    if (!isOn() || !("AudioContext" in window)) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  }
  for (const type of ["pointerup", "keydown"]) document.addEventListener(type, wake, true);

  /**
   * @param {SoundName} name
   * @returns {boolean} whether it can be heard
   */
  function play(name) {
    wake();
    if (!isOn() || audio?.state !== "running") return false;
    SOUNDS[name](audio);
    return true;
  }

  return {
    play,
    /** As `play`, for what may be the page's first sound. @param {SoundName} name */
    async wakeAndPlay(name) {
      wake();
      await Promise.race([
        audio?.resume(),
        new Promise((done) => setTimeout(done, WAKING_MS)),
      ]).catch(() => {});
      return play(name);
    },
  };
}

/** @typedef {{frequency: number, length: number, volume: number, delay?: number}} Note */

/**
 * @param {AudioContext} audio
 * @param {number[]} frequencies
 * @param {number} volume
 * @param {number} start
 */
function melody(audio, frequencies, volume, start) {
  frequencies.forEach((frequency, index) => {
    tone(audio, { frequency, length: 0.3, volume, delay: start + index * 0.1 });
  });
}

/**
 * @param {AudioContext} audio
 * @param {Note} note
 */
function tone(audio, note) {
  const source = new OscillatorNode(audio, { frequency: note.frequency });
  sound(audio, source, source, note);
}

/**
 * A burst of filtered noise: one hard thing meeting another.
 * @param {AudioContext} audio
 * @param {Note} note
 */
function knock(audio, note) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * note.length), audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: note.frequency, Q: 2 });
  sound(audio, source, source.connect(filter), note);
}

/**
 * @param {AudioContext} audio
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {Note} note
 */
function sound(audio, source, output, { length, volume, delay = 0 }) {
  const start = audio.currentTime + delay;
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
  output.connect(fade).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}
