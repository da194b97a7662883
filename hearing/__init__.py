"""Sound in, calls out: "UNO" and the colours. No sound is kept beyond the stretch that is being scored."""
