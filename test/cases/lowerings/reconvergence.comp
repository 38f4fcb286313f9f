// flags: --modify-maximal-reconvergence=add
// module-at-least: 1 OpExecutionMode+MaximallyReconvergesKHR
// flags: --modify-maximal-reconvergence=add --modify-maximal-reconvergence=add
// trap:
// module-at-most: 1 OpExecutionMode+MaximallyReconvergesKHR
// module-at-most: 1 OpExtension
// flags: --modify-maximal-reconvergence=add --modify-maximal-reconvergence=remove
// trap:
// module-none: MaximallyReconvergesKHR OpExtension
// not-run: no code changes
#version 460
void main() {}
