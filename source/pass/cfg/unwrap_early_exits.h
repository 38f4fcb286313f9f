/* A part of simplify_cfg(). */
#ifndef HONE_PASS_CFG_UNWRAP_EARLY_EXITS_H
#define HONE_PASS_CFG_UNWRAP_EARLY_EXITS_H

#include "ir/ir.h"

bool unwrap_early_exits(Function *function);

#endif
