/* All that a pass needs to read and change the IR. module.h is the place to start reading. */
#ifndef HONE_IR_IR_H
#define HONE_IR_IR_H

#include "ir/annotations.h"
#include "ir/builder.h"
#include "ir/cfg.h"
#include "ir/cfg_edit.h"
#include "ir/constants.h"
#include "ir/inst.h"
#include "ir/module.h"
#include "ir/operands.h"
#include "ir/types.h"

#endif
