// Reading aloud, with a voice on this device: an online one would send the story to another host.
const voice = () => window.speechSynthesis?.getVoices().find((each) => each.localService && each.lang.startsWith("en"));

// Chromium lists its voices only after it has been asked once.
voice();

export const canSpeak = () => Boolean(voice());

export function speak(text) {
  if (!canSpeak()) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = voice();
  speechSynthesis.speak(utterance);
}

export const hush = () => window.speechSynthesis?.cancel();

/** Narration only: a list of who played which card would be tedious to hear. */
export function narrate(entries) {
  for (const entry of entries.filter((each) => each.kind !== "remark")) {
    speak([entry.who, entry.title, entry.text].filter(Boolean).join(". "));
  }
}
