"""Hypothesis strategies for any value that the protocol's types allow."""

from functools import cache

from hypothesis import strategies as st
from msgspec import inspect as kinds

TEXT = st.text(st.characters(codec="utf-8"), min_size=1, max_size=8)


def _bounded(kind, numbers, step):
    low = kind.ge if kind.ge is not None else None if kind.gt is None else kind.gt + step
    edges = [edge for edge in (low, kind.le) if edge is not None] or [0]
    return numbers(max(low or 0, 0), min(kind.le or 40, 40)) | st.sampled_from(edges) | numbers(low, kind.le)


def values_of(annotation, names):
    """`names` has, by field, strings that mean something at the table, so values reach the rules' depths."""
    every_name = sorted({name for some in names.values() for name in some})

    def of_field(field):
        if field.name not in names:
            return of(field.type)
        meaningful = st.sampled_from(names[field.name])
        return st.integers(0, 9).flatmap(lambda chance: of(field.type) if chance == 9 else meaningful)

    @cache
    def struct(cls):
        fields = kinds.type_info(cls).fields
        required = {field.name: of_field(field) for field in fields if field.required}
        optional = {field.name: of_field(field) for field in fields if not field.required}
        return st.fixed_dictionaries(required, optional=optional).map(lambda given: cls(**given))

    def of(kind):
        match kind:
            case kinds.StructType():
                return struct(kind.cls)
            case kinds.UnionType():
                return st.one_of(*map(of, kind.types))
            case kinds.LiteralType():
                return st.sampled_from(kind.values)
            case kinds.StrType(pattern=None):
                fitting = [name for name in every_name if len(name) <= (kind.max_length or len(name))]
                return st.tuples(st.sampled_from([*fitting, None]), TEXT).map(lambda pair: pair[0] or pair[1])
            case kinds.StrType():
                return st.sampled_from(["a" * 16, "b" * 16])
            case kinds.IntType():
                return _bounded(kind, st.integers, 1)
            case kinds.FloatType():
                return _bounded(kind, st.floats, 1e-9)
            case kinds.BoolType():
                return st.booleans()
            case kinds.NoneType():
                return st.none()
            case kinds.TupleType():
                return st.tuples(*map(of, kind.item_types))
            case kinds.VarTupleType():
                least = kind.min_length or 0
                most = min(
                    kind.max_length or 100, least + (8 if isinstance(kind.item_type, kinds.FloatType) else 3)
                )
                return st.lists(of(kind.item_type), min_size=least, max_size=most).map(tuple)
            case kinds.DictType():
                return st.dictionaries(of(kind.key_type), of(kind.value_type), max_size=3)
        raise NotImplementedError(kind)

    return of(kinds.type_info(annotation))
