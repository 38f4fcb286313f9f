// With no loop and no constant, every strategy gives the same code.
uint work(uint seed) { return seed * 3u; }
