#include "analysis/cost.h"

uint32_t inst_cost(const Module *module, InstId id) {
    switch (opcode_of(module, id)) {
    case OpPhi:
    case OpBranch:
    case OpCopyObject:
    case OpBitcast:
    case OpCompositeConstruct:
    case OpCompositeExtract:
    case OpCompositeInsert:
    case OpVectorShuffle: return 0;
    default: return 1;
    }
}
