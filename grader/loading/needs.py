"""Finds the statements that given names depend on, so that training and plotting need not run."""

import ast
import dis
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from types import CodeType

from grader.loading.effects import DYNAMIC, Effects, effects_of, root

_DEFERRED = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.GeneratorExp)
_EXTEND, _LOAD_NAME, _LOAD_GLOBAL = (
    re.escape(bytes([dis.opmap[name]])) for name in ("EXTENDED_ARG", "LOAD_NAME", "LOAD_GLOBAL")
)
_LOAD = re.compile(b"%b*(?:%b|(%b))" % (_EXTEND, _LOAD_NAME, _LOAD_GLOBAL))


def global_reads(code: CodeType) -> set[str]:
    """The global names that `code` and the functions inside it read."""
    names = set()
    opcodes, arguments = code.co_code[::2], code.co_code[1::2]
    for load in _LOAD.finditer(opcodes):  # `dis` would cost more than compiling did
        index = int.from_bytes(arguments[load.start() : load.end()])
        names.add(code.co_names[index >> 1 if load[1] else index])
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= global_reads(constant)
    return names


@dataclass
class _Writes:
    """What calling a function writes to."""

    parameters: list[str] = field(default_factory=list)
    own: set[str] = field(default_factory=set)  # by the names that its body uses
    shared: set[str] = field(default_factory=set)  # the module's globals


class Needs:
    """The dependencies among a module's statements. `reads(i)` names what statement i reads."""

    def __init__(self, nodes: Sequence[ast.stmt], reads: Callable[[int], set[str]]) -> None:
        self._nodes, self._reads = nodes, reads
        imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
        self._libraries = effects_of([*imports], set()).binds
        self.effects = [effects_of([node], self._libraries) for node in nodes]
        self._views = {view: base for each in self.effects for view, base in each.views.items()}
        self._defined = {
            node.name: index
            for index, node in enumerate(nodes)
            if isinstance(node, ast.FunctionDef | ast.ClassDef)
        }
        self._writes: dict[str, _Writes] = {}
        self._writers = defaultdict(list)
        for index, effects in enumerate(self.effects):
            for name in effects.binds | self._changes(effects):
                self._writers[name].append(index)

    def statements_for(self, wanted: Iterable[str]) -> list[int]:
        everything = len(self._nodes)
        pending = [index for name in (*wanted, "*", "sys") for index in self._writers[name]]
        needed: set[int] = set()
        while pending:
            if (index := pending.pop()) in needed:
                continue
            needed.add(index)
            if self._reads(index) & DYNAMIC:
                return list(range(everything))
            reads = self._reads(index)
            horizon = everything if reads and self._reads_later(index) else index
            for name in reads:
                pending += [writer for writer in self._writers[name] if writer < horizon]
        return sorted(needed)

    def used_by(self, name: str) -> set[str]:
        """Every global that `name` reads, directly or through another."""
        used: set[str] = set()
        pending = [name]
        while pending:
            for writer in self._writers[pending.pop()]:
                pending += self._reads(writer) - used
                used |= self._reads(writer)
        return used

    def _reads_later(self, index: int) -> bool:
        """A function sees globals as they end up; other code, as they are at that point."""
        node = self._nodes[index]
        return isinstance(node, _DEFERRED) or any(isinstance(n, _DEFERRED) for n in ast.walk(node))

    def _changes(self, effects: Effects) -> set[str]:
        changed = set(effects.changes)
        for call in effects.calls:
            changed |= self._changed_by(call)
        for name in list(changed):
            while (name := self._views.get(name, "")) and name not in changed:
                changed.add(name)
        return {"*" if name in DYNAMIC else name for name in changed}

    def _changed_by(self, call: ast.Call) -> set[str]:
        """The globals and the arguments that a call of the student's own function writes to."""
        writes = self._writes_of(root(call.func))
        arguments = dict(zip(writes.parameters, call.args, strict=False))
        arguments |= {keyword.arg or "": keyword.value for keyword in call.keywords}
        return writes.shared | {root(arguments[name]) for name in writes.own & arguments.keys()}

    def _writes_of(self, name: str) -> _Writes:
        if name not in self._defined:
            return _Writes(shared={"exec"} & {name})
        if name not in self._writes:
            writes = self._writes[name] = _Writes()  # stored first, which ends recursion
            definition = self._nodes[self._defined[name]]
            if isinstance(definition, ast.FunctionDef):
                writes.parameters = [parameter.arg for parameter in definition.args.args]
            for node in ast.walk(definition):
                if isinstance(node, ast.Global):
                    writes.shared |= set(node.names)
                elif isinstance(node, ast.FunctionDef):
                    effects = effects_of(node.body, self._libraries)
                    writes.own |= effects.changes - self._libraries
                    for call in effects.calls:
                        writes.own |= self._changed_by(call)
                        writes.shared |= self._writes_of(root(call.func)).shared
            writes.shared |= writes.own & self._reads(self._defined[name])
        return self._writes[name]
