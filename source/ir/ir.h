/* All that a pass needs to read and change the IR. module.h is the place to start reading. */
#ifndef HONE_IR_IR_H
#define HONE_IR_IR_H

#include "ir/cfg/cfg.h"
#include "ir/cfg/cfg_edit.h"
#include "ir/core/annotations.h"
#include "ir/core/builder.h"
#include "ir/core/constants.h"
#include "ir/core/dirty.h"
#include "ir/core/features.h"
#include "ir/core/inheritance.h"
#include "ir/core/inst.h"
#include "ir/core/module.h"
#include "ir/core/operands.h"
#include "ir/core/type_edit.h"
#include "ir/core/types.h"

#endif
