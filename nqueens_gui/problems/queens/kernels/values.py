"""LLVM code that reads like Python: an operator on a `Operand` writes the instruction."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils

INDEX = ir.IntType(64)


def _operator(instruction: str, *relation: str) -> Callable[["Operand", "Operand | int"], "Operand"]:
    def write(value: "Operand", other: "Operand | int") -> "Operand":
        return value.new(getattr(value.builder, instruction)(*relation, value.code, value.like(other).code))

    return write


class Operand:
    """A whole number, or a vector of them. Comparing is signed, and gives a bit for each lane."""

    def __init__(self, builder: Any, code: Any) -> None:
        self.builder, self.code = builder, code

    __and__, __or__, __xor__ = _operator("and_"), _operator("or_"), _operator("xor")
    __add__, __sub__, __mul__ = _operator("add"), _operator("sub"), _operator("mul")
    __lshift__, __rshift__ = _operator("shl"), _operator("lshr")
    __lt__, __gt__ = _operator("icmp_signed", "<"), _operator("icmp_signed", ">")
    equals, differs = _operator("icmp_signed", "=="), _operator("icmp_signed", "!=")

    def __invert__(self) -> "Operand":
        return self.new(self.builder.not_(self.code))

    def __neg__(self) -> "Operand":
        return self.new(self.builder.neg(self.code))

    def new(self, code: Any) -> "Operand":
        return Operand(self.builder, code)

    def like(self, other: "Operand | int") -> "Operand":
        """Gives a plain number this value's type."""
        return other if isinstance(other, Operand) else self.new(ir.Constant(self.code.type, other))

    def as_type(self, kind: Any) -> "Operand":
        return self.new(self.builder.bitcast(self.code, kind))

    def choose(self, if_true: "Operand", if_false: "Operand | int") -> "Operand":
        return self.new(self.builder.select(self.code, if_true.code, if_true.like(if_false).code))

    def shuffled(self, other: "Operand", lanes: list[int]) -> "Operand":
        """Picks lanes by number; those of `other` are numbered on from this value's."""
        order = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes)
        return self.new(self.builder.shuffle_vector(self.code, other.code, order))

    def popcount(self) -> "Operand":
        return self.call("llvm.ctpop.{type}")

    def call(self, intrinsic: str, *others: "Operand", returns: Any = None) -> "Operand":
        kind = self.code.type
        name = intrinsic.format(
            type=f"v{kind.count}{kind.element}" if isinstance(kind, ir.VectorType) else kind
        )
        arguments = [self.code, *(other.code for other in others)]
        signature = ir.FunctionType(returns or kind, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.builder.module, signature, name)
        return self.new(self.builder.call(function, arguments))


class Cell:
    """A place that holds a `Operand`."""

    def __init__(self, pointer: Operand, alignment: int | None = None) -> None:
        self.pointer, self._alignment = pointer, alignment

    @classmethod
    def variable(cls, first: Operand) -> "Cell":
        return cls(first.new(cgutils.alloca_once_value(first.builder, first.code)))

    @classmethod
    def at(cls, address: Operand, offset: Operand, kind: Any) -> "Cell":
        """The `kind` of value that starts `offset` bytes after `address`."""
        first_byte = address.builder.gep(address.as_type(cgutils.voidptr_t).code, [offset.code])
        return cls(address.new(first_byte).as_type(kind.as_pointer()), alignment=1)

    @property
    def value(self) -> Operand:
        return self.pointer.new(self.pointer.builder.load(self.pointer.code, align=self._alignment))

    @value.setter
    def value(self, value: Operand) -> None:
        self.pointer.builder.store(value.code, self.pointer.code, align=self._alignment)
