/* What passes between the tuner and the layer of one build. It is private, and may change at any time.
 *
 * RACE_VARIABLE names a folder. The tuner writes the file "plan" there, and each device of each process
 * answers in a file of its own, named 0, 1, 2 and so on. Both kinds are lines of words. A SUBJECT is a shader
 * with its constants, as HASH or HASH:ID=BITS,ID=BITS, and a MASK has a bit for each strategy.
 *
 * The plan:
 *
 *     strategy open|frozen FLAGS...    numbered from FIRST_PLANNED_STRATEGY
 *     survey                           give the code that each strategy makes of each subject
 *     race SUBJECT MASK                race these strategies, with the other stages untouched
 *     whole                            race every pipeline as the layer's settings make it
 *
 * An answer, whose lines are flushed as work completes, so that a process may end in any way:
 *
 *     device NAME...
 *     idle                             a setting is wrong, so the layer optimizes nothing
 *     pipeline NUMBER SUBJECT...       a STAGE below is a position in this list
 *     code NUMBER STAGE STRATEGY HASH  0 where the strategy leaves the shader untouched
 *     built NUMBER STAGE STRATEGY NANOSECONDS
 *     used NUMBER COUNT NANOSECONDS    since the last such line, and without a pipeline's first use
 *     sample NUMBER STAGE STRATEGY NANOSECONDS WORK ROUND WEIGHT
 *
 * In a round, every entrant does the same WORK once, in a random order. A round that is given stands for
 * WEIGHT rounds. STAGE is 0 for the untouched entrant, and for one that has all stages changed.
 */
#ifndef HONE_TOOL_COMMON_RACE_PROTOCOL_H
#define HONE_TOOL_COMMON_RACE_PROTOCOL_H

#define RACE_VARIABLE "SPIRV_HONE_PRIVATE_RACE"

enum {
    STRATEGY_UNTOUCHED,
    STRATEGY_SETTINGS, /* what the layer does when it is not tuning */
    FIRST_PLANNED_STRATEGY,
    MAX_STRATEGIES = 16
};

#endif
