// Two bindings may hold one buffer unless one is restrict, and so may two elements of a descriptor array.
// fires: memory
// at-least: 6 OpLoad
// at-most: 6 OpLoad
#version 460
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) restrict buffer Sink { uint words[3]; } sink;
layout(set = 0, binding = 1) readonly buffer Readable { uint word; } readable;
layout(set = 0, binding = 2) buffer Writable { uint word, other; } writable;
layout(set = 0, binding = 3) buffer Many { uint word; } many[2];
layout(set = 0, binding = 4) restrict buffer Alone { uint word; } alone;

void main() {
    uint before = readable.word;
    writable.word = 1u;
    sink.words[0] = before + readable.word;
    before = many[0].word;
    many[1].word = 2u;
    sink.words[1] = before + many[0].word;
    before = alone.word;
    writable.word = before;
    sink.words[2] = alone.word + writable.other;
}
