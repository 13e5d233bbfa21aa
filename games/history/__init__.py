"""Looking back at what was played: replays, proofs, reviews and record files."""
