layout(constant_id = 0) const uint WAY = 0;
uint work(uint seed) { return seed * 3u + WAY; }
