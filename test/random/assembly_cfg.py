"""Random control-flow graphs that obey SPIR-V's structural rules, in shapes that glslang never writes.

The blocks are empty: assembly.py fills them. Every cycle passes through the block that tests its loop's counter.
"""

from dataclasses import dataclass, field, replace
from random import Random

MOST_TRIPS = 5  # how often a loop's header may run for each entry
MOST_RUNS = MOST_TRIPS**3


@dataclass(eq=False)
class Block:
    label: str
    terminator: str = ""  # OpBranch, OpBranchConditional, OpSwitch, OpReturn or OpUnreachable
    targets: list["Block"] = field(default_factory=list)  # a switch's default comes first
    merge: "Block | None" = None
    loop: "Loop | None" = None  # the loop that it heads
    tests: "Loop | None" = None  # its first target stays in this loop, and its second leaves
    never_taken: "Block | None" = None  # a target that a constant condition must rule out
    predecessors: list["Block"] = field(default_factory=list)
    dominator: "Block | None" = None  # the immediate one; none for the entry and for what is unreachable
    is_reachable: bool = False
    position: int = 0  # in an order in which only back edges go backwards
    runs: int = 1  # a bound on how often it runs in one call


@dataclass(eq=False)
class Loop:
    header: Block
    continue_target: Block
    latch: Block | None = None  # the back-edge block


@dataclass(frozen=True)
class Nest:
    """What the enclosing constructs allow."""

    loop_exits: tuple[Block, ...] = ()  # the nearest loop's merge block and continue target
    switch_exit: tuple[Block, ...] = ()  # the merge block of the nearest switch in that loop
    selection_exit: tuple[Block, ...] = ()  # the merge block of the innermost construct, if that is an if
    may_return: bool = True  # not in a continue construct
    runs: int = 1

    def breaks(self) -> tuple[Block, ...]:
        return self.loop_exits + self.switch_exit

    def exits(self) -> tuple[Block, ...]:
        return self.breaks() + self.selection_exit


def common_dominator(a: Block, b: Block) -> Block:
    while a is not b:
        a, b = (a, b) if a.position > b.position else (b, a)
        assert a.dominator
        a = a.dominator
    return a


class Graph:
    """One function's blocks, in an order in which only back edges go backwards."""

    def __init__(self, random: Random, name: str, constructs: int) -> None:
        self.random, self.name, self.constructs_left = random, name, constructs
        self.labels = 0
        entry = self.new_block()
        entry.is_reachable = True
        self.blocks = [entry]
        last = entry
        while self.constructs_left > 0 and last.is_reachable:
            last = self.sequence(last, Nest())
        last.terminator = "OpReturn" if last.is_reachable or self.chance(0.3) else "OpUnreachable"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def new_block(self) -> Block:
        self.labels += 1
        return Block(f"%{self.name}_b{self.labels}")

    def begin(self, block: Block, nest: Nest) -> Block:
        """Every edge into the block but a back edge is in place."""
        block.position, block.runs = len(self.blocks), nest.runs
        for predecessor in block.predecessors:
            if predecessor.is_reachable:
                block.dominator = common_dominator(block.dominator or predecessor, predecessor)
                block.is_reachable = True
        self.blocks.append(block)
        return block

    def end(self, block: Block, terminator: str, *targets: Block) -> None:
        block.terminator, block.targets = terminator, list(targets)
        for target in dict.fromkeys(targets):
            target.predecessors.append(block)

    def branch(self, block: Block, *targets: Block) -> None:
        """To one target, or on a condition to either of two."""
        if len(targets) == 1 and self.chance(0.05):
            targets *= 2
        terminator = "OpBranch" if len(targets) == 1 else "OpBranchConditional"
        self.end(block, terminator, *self.random.sample(targets, len(targets)))

    def follow(self, block: Block, nest: Nest, *other_target: Block) -> Block:
        successor = self.new_block()
        self.branch(block, successor, *other_target)
        return self.begin(successor, nest)

    def sequence(self, block: Block, nest: Nest) -> Block:
        """Adds constructs after a block that has no terminator yet, and gives the last, which has none either."""
        while block.is_reachable and self.constructs_left > 0 and self.chance(0.55):
            self.constructs_left -= 1
            choice = self.random.random()
            if choice < 0.15 and nest.exits():
                block = self.follow(block, nest, self.random.choice(nest.exits()))
            elif choice < 0.45 and nest.runs < MOST_RUNS:
                block = self.loop(block, nest)
            elif choice < 0.62:
                block = self.switch(block, nest)
            elif choice < 0.95:
                block = self.selection(block, nest)
            else:
                block = self.follow(block, nest)
        return block

    def region(self, first: Block, successor: Block, nest: Nest) -> None:
        """Code that starts at `first`, and mostly goes on to `successor`."""
        last = self.sequence(self.begin(first, nest), nest)
        choice = self.random.random()
        if not last.is_reachable and nest.may_return and choice < 0.6:
            last.terminator = "OpUnreachable"
        elif choice < 0.1 and nest.may_return:
            last.terminator = "OpReturn"
        elif choice < 0.25 and nest.exits():
            self.branch(last, self.random.choice(nest.exits()))
        elif choice < 0.4 and nest.exits():
            self.branch(last, successor, self.random.choice(nest.exits()))
        else:
            self.branch(last, successor)

    def selection(self, header: Block, nest: Nest) -> Block:
        merge = header.merge = self.new_block()
        arms = [self.new_block(), self.new_block()]
        choice = self.random.random()
        if choice < 0.5:
            other = self.random.choice((merge, merge, merge, arms[0], *nest.breaks()))
            self.branch(header, arms[0], other)
            del arms[1]
        elif choice < 0.55:
            self.branch(header, merge, self.random.choice((merge, *nest.breaks())))
            arms = []
        else:
            self.branch(header, *arms)
            if choice < 0.6 and nest.may_return:
                header.never_taken = self.begin(arms.pop(), nest)
                header.never_taken.terminator = "OpUnreachable"
        for arm in arms:
            self.region(arm, merge, replace(nest, selection_exit=(merge,)))
        return self.begin(merge, nest)

    def switch(self, header: Block, nest: Nest) -> Block:
        """A case may fall through only into the next in the list of targets, in which the default has a place too."""
        merge = header.merge = self.new_block()
        cases = [self.new_block() for _ in range(self.random.randint(1, 3))]
        default = self.random.choice((merge, *cases))
        targets = [case for case in cases for _ in range(self.random.randint(case is not default, 2))]
        if self.chance(0.3):
            targets.insert(self.random.choice((0, len(targets))), merge)
        self.end(header, "OpSwitch", default, *targets)
        inside = replace(nest, switch_exit=(merge,), selection_exit=())
        for case, following in zip(cases, [*cases[1:], merge], strict=True):
            self.region(case, following if self.chance(0.4) else merge, inside)
        return self.begin(merge, nest)

    def loop(self, block: Block, nest: Nest) -> Block:
        """The header is often a block with another role, such as a merge block or a case."""
        is_taken = block is self.blocks[0] or self.chance(0.4)
        header = self.follow(block, nest) if is_taken else block
        merge = header.merge = self.new_block()
        form = self.random.choice(("header", "header", "body", "latch", "latch", "once", "single block"))
        loop = header.loop = Loop(header, header if form == "single block" else self.new_block())
        header.runs = nest.runs * (1 if form == "once" else MOST_TRIPS)
        continuing = Nest(may_return=False, runs=header.runs)
        if loop.continue_target is header:
            latch = header
        else:
            self.loop_body(loop, merge, form, replace(continuing, may_return=nest.may_return))
            latch = self.sequence(self.begin(loop.continue_target, continuing), continuing)
        loop.latch = latch
        if form in ("latch", "single block"):
            self.test_counter(latch, loop, header, merge)
        elif self.chance(0.3):
            self.branch(latch, header, merge)
        else:
            self.branch(latch, header)
        return self.begin(merge, nest)

    def test_counter(self, block: Block, loop: Loop, inside: Block, merge: Block) -> None:
        block.tests = loop
        self.end(block, "OpBranchConditional", inside, merge)

    def loop_body(self, loop: Loop, merge: Block, form: str, nest: Nest) -> None:
        successor = merge if form == "once" else loop.continue_target
        nest = replace(nest, loop_exits=(merge, successor))
        first = self.new_block() if self.chance(0.85) else successor
        if form == "header":
            self.test_counter(loop.header, loop, first, merge)
        elif form == "body":
            self.test_counter(self.follow(loop.header, nest), loop, first, merge)
        elif self.chance(0.3):
            self.branch(loop.header, first, self.random.choice(nest.loop_exits))
        else:
            self.branch(loop.header, first)
        if first is not successor:
            self.region(first, successor, nest)

    def layout(self) -> list[Block]:
        """The only rule for the order of blocks is that each follows its dominator."""
        if self.chance(0.5):
            return self.blocks
        order = self.blocks[:1]
        for block in self.blocks[1:]:
            earliest = order.index(block.dominator) + 1 if block.dominator else 1
            order.insert(self.random.randint(earliest, len(order)), block)
        return order
