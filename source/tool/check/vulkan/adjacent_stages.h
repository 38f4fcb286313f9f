/* Shaders for the other stages of a graphics pipeline, made to fit the one that is being checked. */
#ifndef HONE_TOOL_CHECK_VULKAN_ADJACENT_STAGES_H
#define HONE_TOOL_CHECK_VULKAN_ADJACENT_STAGES_H

#include "tool/check/reflect/interface.h"

/* A vertex shader that copies attribute N to the Nth input slot, and the attribute after those to Position.
 */
WordVector passthrough_vertex_shader(const Interface *interface);

/* A control shader that hands those values on to an evaluation shader, with fixed tessellation levels. */
WordVector passthrough_control_shader(const Interface *interface);

/* An evaluation shader that stores every output of a control shader in a buffer. */
WordVector sink_evaluation_shader(const Interface *interface);

/* A fragment shader that reads every output, so that a driver cannot drop the code behind any. */
WordVector sink_fragment_shader(const Interface *interface);

#endif
