"""The command lines that a program is tried with. A new flag takes one entry in a list here.

The flags of one entry stay together, and must keep what the program computes.
"""

from random import Random

import generator
from native import Optimizer
from subjects import Subject

LOOP_FLAGS = (
    "--loop-unroll", "--loop-unroll-partial=2", "--loop-unroll-partial=3", "--loop-invariant-code-motion",
    "--loop-peeling", "--loop-unswitch", "--loop-fusion=64", "--loop-fission=1", "--loop-fission=6",
    "--loop-unroll-and-jam=2", "--loop-hints=unroll", "--loop-hints=roll", "--loop-hints=drop", "--unroll-limit=2000",
)  # fmt: skip
PASS_FLAGS = (
    "--ccp", "--cfg-cleanup", "--combine-access-chains", "--convert-local-access-chains", "--copy-propagate-arrays",
    "--eliminate-dead-branches", "--eliminate-dead-code-aggressive", "--eliminate-dead-const",
    "--eliminate-dead-functions", "--eliminate-dead-inserts", "--eliminate-dead-members", "--eliminate-dead-variables",
    "--eliminate-insert-extract", "--eliminate-local-multi-store", "--eliminate-local-single-block",
    "--eliminate-local-single-store", "--if-conversion", "--inline-entry-points-exhaustive",
    "--local-redundancy-elimination", "--merge-blocks", "--merge-return", "--private-to-local", "--reduce-load-size",
    "--redundancy-elimination", "--remove-duplicates", "--scalar-replacement", "--simplify-instructions",
    "--ssa-rewrite", "--strength-reduction", "--unify-const", "--vector-dce", "--fold-spec-const-op-composite",
    "--wrap-opkill", "--strip-debug", "--strip-nonsemantic", "--compact-ids", "--canonicalize-ids",
    "--flatten-decorations", "--remove-unused-interface-variables", "--trim-capabilities",
    "--spread-volatile-semantics", "--legalize-hlsl", "-O", "-Os", *LOOP_FLAGS,
    "--code-sink", "--remove-dont-inline", "--inline-entry-points-opaque", "--fix-func-call-param",
    "--modify-maximal-reconvergence=add", "--replace-invalid-opcode", "--fix-storage-class", "--interpolate-fixup",
    "--avoid=wrappers", "--avoid=undef,struct-phi", "--avoid=mixed-signs", "--workaround-1209", "--entry-point=main",
    "--graphics-robust-access", "--upgrade-memory-model", "--amd-ext-to-khr", "--convert-to-untyped",
    "--replace-desc-array-access-using-var-index", "--legalize-multidim-array",
    "--interface-variable-scalar-replacement",
    "--switch-descriptorset=0:5 --switch-descriptorset=5:0",
)  # fmt: skip
# These have work only in a certain stage, or with a certain feature.
FAVOURED_FLAGS = {
    "vert": ("--eliminate-dead-input-components", "--interface-variable-scalar-replacement"),
    "calls": ("-O --avoid=wrappers,undef,struct-phi,mixed-signs --workaround-1209",),
    "descriptors": ("--replace-desc-array-access-using-var-index", "--graphics-robust-access"),
    "mediump": ("--convert-relaxed-to-half", "-O --convert-relaxed-to-half"),
    "floats": ("--fast-math -O",),
    "kernels": ("--for-driver -O", "--for-driver -O --loop-unroll-and-jam=3"),
    "discards": ("--wrap-opkill",),
    "uniform buffers": ("--ssa-rewrite --reduce-load-size", "-O --reduce-load-size=1"),
}
# These say what passes may do. A list has one at most.
MODE_FLAGS = (
    "--strict-float",
    "--fast-math",
    "--preserve-bindings",
    "--preserve-interface",
    "--reference-mode",
    "--assume-loops-end",
    "--for-driver",
)
# What brings loops into the form that their passes work on.
LOOP_OPENINGS = ("-O", "-Os", "--ssa-rewrite", "--inline-entry-points-exhaustive --ssa-rewrite")
# For the constants of the specialization profile.
SPECIALIZATIONS = (("0=6", "1=1", "2=-7", "3=false"), ("0=1", "1=4294967295", "2=4", "3=true"), ("0=4", "3=false"))

# For members of the blocks in resources.py, which are all unsigned.
PUSHED_PLACES = ("push+0", "push+4")
UNIFORM_PLACES = ("0:2+0", "0:3+0", "0:3+4", "0:3+8", "0:3+12", "0:3+20", "0:3+148", "0:8+0", "0:8+24")
ASSUMED_BOUNDS = ("0", "1", "3", "8", "4294967295", "0..1", "0..7", "1..4096", "5..6", "2147483647..2147483649")

LARGEST_RAISED_THRESHOLD = 256  # those above it only bound growth


def specializing(random: Random) -> list[str]:
    values = random.choice(SPECIALIZATIONS)
    if random.random() < 0.6:
        return [*(f"--specialize={value}" for value in values), "-O"]
    defaults = [f"--set-spec-const-default-value={value.replace('=', ':')}" for value in values[:1]]
    return [*defaults, "--freeze-spec-const", "--fold-spec-const-op-composite", *random.choices(PASS_FLAGS, k=3)]


def random_passes(random: Random, subject: Subject) -> list[str]:
    if subject.profile == "specialization" and random.random() < 0.7:
        return specializing(random)
    if random.random() < (0.9 if subject.profile == "loops" else 0.3):
        passes = [random.choice(LOOP_OPENINGS), *random.sample(LOOP_FLAGS, random.randint(1, 4))]
    else:
        passes = random.choices(PASS_FLAGS, k=random.randint(2, 10))
    for need, flags in FAVOURED_FLAGS.items():
        if need in (subject.stage, subject.profile, *subject.features) and random.random() < 0.4:
            passes.insert(random.choice((0, len(passes))), random.choice(flags))
    return [random.choice(MODE_FLAGS), *passes] if random.random() < 0.25 else passes


def random_thresholds(random: Random, defaults: dict[str, int]) -> list[str]:
    """Moves about half of the thresholds, so that small programs take the paths of large ones."""
    if random.random() < 0.3:
        return []
    chosen = []
    for name, default in defaults.items():
        if random.random() < 0.5:
            raised = default * 16 if default <= LARGEST_RAISED_THRESHOLD else default >> 4
            chosen.append(f"{name}={random.choice((0, random.randint(1, 8), default >> 2, raised))}")
    return chosen


def random_promises(random: Random, subject: Subject) -> list[str]:
    """What the user may say of the inputs."""
    if subject.profile not in generator.PROFILES:
        return []
    places = [*PUSHED_PLACES, *(UNIFORM_PLACES if "uniform buffers" in subject.features else ())]
    has_all_blocks = "-Os" not in subject.preparation
    chosen = [place for place in places if random.random() < 0.7] if has_all_blocks and random.random() < 0.3 else []
    flags = [f"--assume={place}={random.choice(ASSUMED_BOUNDS)}" for place in chosen]
    return [*flags, "--assume-bound-descriptors"] if random.random() < 0.3 else flags


def suits(flag: str, subject: Subject) -> bool:
    """As in spirv-opt, these refuse a module, or give one that is too new for its target."""
    if flag == "--graphics-robust-access":
        return subject.profile != "assembly" and "references" not in subject.features
    return flag != "--upgrade-memory-model" or subject.target != "vulkan1.0"


def flag_lists(subject: Subject, optimizer: Optimizer) -> list[list[str]]:
    """-O, -Os and a random list, without the flags that the build lacks."""
    random = Random(f"flags {subject.seed}")
    entries = [entry.split() for entry in random_passes(random, subject)]
    passes = [flag for entry in entries if all(map(optimizer.accepts, entry)) for flag in entry if suits(flag, subject)]
    defaults = {} if subject.needed_flags else optimizer.thresholds  # legalization needs its budgets
    lists = [
        [*subject.needed_flags, *flags, *random_thresholds(random, defaults)] for flags in (["-O"], ["-Os"], passes)
    ]
    promises = list(filter(optimizer.accepts, random_promises(random, subject)))
    return [[*flags, *promises] if random.random() < 0.6 else flags for flags in lists]
