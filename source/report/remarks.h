/* Remarks: what was done to each loop, or why not and what would help.
 *
 * Whoever wants them sets Settings.remarks to a new log before the passes run, and formats it afterwards. */
#ifndef HONE_REPORT_REMARKS_H
#define HONE_REPORT_REMARKS_H

#include "ir/ir.h"
#include "support/text.h"

typedef enum RemarkFormat { REMARKS_AS_TEXT, REMARKS_AS_JSON } RemarkFormat;

/* An empty log, which lives until the context's next run. */
RemarkLog *new_remark_log(Context *context);

/* One line for each loop, or "" if there is none: `file:line: remark: ...` where the module has line info,
 * else `function:%id: remark: ...`. A line of JSON is one object. The text lives as long as the log. */
const char *format_remarks(const RemarkLog *log, RemarkFormat format);

static inline bool wants_remarks(const Module *module) { return module->settings.remarks != NULL; }

/* These do nothing unless remarks are wanted. `pass` is a short, fixed word for tools, such as "unroll". A
 * refusal takes the place of an earlier one by the same pass, and goes when that pass does apply. */
void remark_applied(const Function *function, BlockId header, const char *pass, const char *format, ...)
    PRINTF_LIKE(4, 5);
void remark_refused(const Function *function, BlockId header, const char *pass, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* What would help one instruction, on a line of its own. Remarks must be wanted, and the message must live as
 * long as the log. */
void remark_on_inst(const Function *function, InstId id, const char *pass, const char *message);

/* Remarks on each signed division that is left, where --assume would help. */
void remark_on_divisions(Module *module);

/* Where a loop stands in the source: `file:line`, or else `function:%id`. */
void append_loop_place(Text *text, const Function *function, BlockId header, Escape escape);
/* The name of a function or a value, or else `%id`. */
void append_name(Text *text, const Module *module, InstId id, Escape escape);

#endif
