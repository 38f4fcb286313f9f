"""The flags that mend a module which spirv-val rejects. A case cannot show that, since its input must be valid."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

FRAGMENT_CODE_IN_A_VERTEX_SHADER = """
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Vertex %main "main" %in %out
OpDecorate %in Location 0
OpDecorate %out Location 0
%void = OpTypeVoid
%float = OpTypeFloat 32
%uint = OpTypeInt 32 0
%workgroup = OpConstant %uint 2
%none = OpConstant %uint 0
%Pair = OpTypeVector %float 2
%Input = OpTypePointer Input %Pair
%Output = OpTypePointer Output %Pair
%Main = OpTypeFunction %void
%in = OpVariable %Input Input
%out = OpVariable %Output Output
%main = OpFunction %void None %Main
%start = OpLabel
%value = OpLoad %Pair %in
%slope = OpDPdx %Pair %value
OpControlBarrier %workgroup %workgroup %none
OpStore %out %slope
OpReturn
OpFunctionEnd
"""

UNMARKED_FORWARD_REFERENCE = """
OpCapability Shader
OpExtension "SPV_KHR_non_semantic_info"
%debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%name = OpString "uint"
%void = OpTypeVoid
%uint = OpTypeInt 32 0
%none = OpConstant %uint 0
%six = OpConstant %uint 6
%bits = OpConstant %uint 32
%Main = OpTypeFunction %void
%signature = OpExtInst %void %debug DebugTypeFunction %none %void %later
%later = OpExtInst %void %debug DebugTypeBasic %name %bits %six %none
%backwards = OpExtInstWithForwardRefsKHR %void %debug DebugTypeFunction %none %later
%main = OpFunction %void None %Main
%start = OpLabel
OpReturn
OpFunctionEnd
"""

# As older DXC lists them. The first entry point uses its own only to copy it onto itself.
ALL_PAYLOADS_IN_EACH_ENTRY_POINT = """
OpCapability RayTracingKHR
OpExtension "SPV_KHR_ray_tracing"
OpMemoryModel Logical GLSL450
OpEntryPoint MissKHR %first "first" %mine %yours
OpEntryPoint MissKHR %second "second" %mine %yours
OpName %mine "mine"
OpName %yours "yours"
%void = OpTypeVoid
%float = OpTypeFloat 32
%Payload = OpTypePointer IncomingRayPayloadKHR %float
%action = OpTypeFunction %void
%one = OpConstant %float 1
%mine = OpVariable %Payload IncomingRayPayloadKHR
%yours = OpVariable %Payload IncomingRayPayloadKHR
%first = OpFunction %void None %action
%first_entry = OpLabel
%same = OpLoad %float %mine
OpStore %mine %same
OpReturn
OpFunctionEnd
%second = OpFunction %void None %action
%second_entry = OpLabel
OpStore %yours %one
OpReturn
OpFunctionEnd
"""


class Repairs(unittest.TestCase):
    def repair(self, text, flag, target="vulkan1.0"):
        """The messages, and the valid output as text."""
        with harness.scratch_folder() as folder:
            (folder / "in.spvasm").write_text(text)
            before = harness.build(folder / "in.spvasm", folder / "in.spv", target=target)
            with self.assertRaises(harness.ToolError):
                harness.validate(before, target=target)
            messages = harness.optimize(before, folder / "out.spv", flag)
            harness.validate(folder / "out.spv", target=target)
            return messages, harness.run(harness.tool("spirv-dis"), folder / "out.spv").stdout

    def test_what_a_stage_may_not_have_is_replaced(self):
        messages, text = self.repair(FRAGMENT_CODE_IN_A_VERTEX_SHADER, "--replace-invalid-opcode")
        self.assertIn("which this stage may not have", messages)
        self.assertIn("OpConstant %float -6.2598534e+18", text)
        self.assertNotIn("OpControlBarrier", text)

    def test_forward_references_are_marked_and_no_others(self):
        _, text = self.repair(UNMARKED_FORWARD_REFERENCE, "--fix-opextinst-opcodes")
        self.assertEqual(text.count("OpExtInstWithForwardRefsKHR"), 1)

    def test_each_entry_point_keeps_its_own_payload(self):
        _, text = self.repair(ALL_PAYLOADS_IN_EACH_ENTRY_POINT, "--legalize-hlsl", "vulkan1.2")
        self.assertIn('"first" %mine\n', text)
        self.assertIn('"second" %yours\n', text)


if __name__ == "__main__":
    harness.unittest_main()
