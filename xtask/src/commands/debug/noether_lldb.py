# Stops lldb in a student's rule, and shows nalgebra's types as numbers. `cargo xtask debug` fills in the rule.

RULE = "{function}"
LIBRARIES = "nalgebra|simba|num_traits|core|alloc|std"


def matrix_text(matrix, _):
    """A vector in round brackets, and a matrix row by row. One of no fixed size is left to lldb."""
    storage = matrix.GetNonSyntheticValue().GetChildMemberWithName("data").GetNonSyntheticValue()
    if "ArrayStorage<" not in storage.GetTypeName():
        return ""
    columns = [["%.10g" % float(entry.GetValue()) for entry in column] for column in storage.GetChildAtIndex(0)]
    if len(columns) == 1:
        return "(%s)" % ", ".join(columns[0])
    return "[%s]" % "; ".join(", ".join(row) for row in zip(*columns))


def quaternion_text(quaternion, _):
    i, j, k, w = matrix_text(quaternion.GetNonSyntheticValue().GetChildAtIndex(0), None)[1:-1].split(", ")
    return "{w: %s, i: %s, j: %s, k: %s}" % (w, i, j, k)


def __lldb_init_module(debugger, _):
    for command in [
        'type summary add -w noether -F %s.matrix_text -x "^nalgebra::base::matrix::Matrix<.*ArrayStorage<"' % __name__,
        'type summary add -w noether -F %s.quaternion_text -x "^nalgebra::geometry::quaternion::Quaternion<"' % __name__,
        "type category enable noether",
        'settings set target.process.thread.step-avoid-regexp "^<?(%s)::"' % LIBRARIES,
        'breakpoint set --func-regex "^%s(::h[0-9a-f]+)?$"' % RULE,
        'breakpoint set --func-regex "^core::panicking::panic_fmt(::h[0-9a-f]+)?$"',
    ]:
        debugger.HandleCommand(command)
