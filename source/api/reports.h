/* What a run says besides its output. All of it goes to the optimizer's callback. */
#ifndef HONE_API_REPORTS_H
#define HONE_API_REPORTS_H

#include "api/optimizer.h"

typedef struct Reporter Reporter;

/* Null if no report is wanted; the other functions then do nothing. Hooks itself into the settings. */
Reporter *begin_reports(hone_optimizer *optimizer, uint32_t reports, Settings *settings);

/* Ends a stage of --stats. */
void note_stage(Reporter *reporter, const char *name);

/* Once the module is verified, and once it is written. The last may change the module. */
void report_input(Reporter *reporter, Module *module);
void finish_reports(Reporter *reporter, Module *module, Words input, Words output);

#endif
