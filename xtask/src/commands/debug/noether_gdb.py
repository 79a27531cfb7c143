# Shows nalgebra's types as numbers in gdb, and explains each stop. `cargo xtask debug` fills in the rule.

import gdb

RULE = "{function}"
LIBRARIES = "nalgebra|simba|num_traits|core|alloc|std"
MAX_ENTRIES = 400


def only_field(value):
    return value[value.type.fields()[0]]


def entries(matrix):
    """The number of rows and columns, and a function that gives one entry."""
    storage = matrix["data"]
    if "::ArrayStorage<" in storage.type.name:
        columns = only_field(storage)
        count = lambda array: array.type.range()[1] + 1
        return count(columns[0]), count(columns), lambda row, column: columns[column][row]

    def size(dimension):
        name = dimension.type.name
        return int(name[name.index("<") + 1 : -1]) if "<" in name else int(only_field(dimension))

    if "::VecStorage<" in storage.type.name:
        first, rows, columns = storage["data"]["buf"], size(storage["nrows"]), size(storage["ncols"])
        while first.type.code != gdb.TYPE_CODE_PTR:
            parts = (first[field] for field in first.type.fields() if field.name in ("inner", "ptr", "pointer"))
            first = next(parts)
        first, down, across = first.cast(matrix.type.template_argument(0).pointer()), 1, rows
    else:
        pair = lambda name: (size(storage[name][field]) for field in storage[name].type.fields())
        first, (rows, columns), (down, across) = storage["ptr"], pair("shape"), pair("strides")
    return rows, columns, lambda row, column: first[row * down + column * across]


def matrix_text(matrix):
    """A vector in round brackets, and a matrix row by row."""
    rows, columns, entry = entries(matrix)
    if rows * columns > MAX_ENTRIES:
        return "a matrix of %d by %d" % (rows, columns)
    line = lambda numbers: ", ".join("%.10g" % float(number) for number in numbers)
    if columns == 1:
        return "(%s)" % line(entry(row, 0) for row in range(rows))
    return "[%s]" % "; ".join(line(entry(row, column) for column in range(columns)) for row in range(rows))


def quaternion_text(quaternion):
    _, _, entry = entries(quaternion["coords"])
    return "{w: %.10g, i: %.10g, j: %.10g, k: %.10g}" % tuple(float(entry(row, 0)) for row in (3, 0, 1, 2))


def slice_text(items):
    """Rust's own printer would begin with the name of the items' type, which fills three lines."""
    count = int(items["length"])
    shown = [items["data_ptr"][index].format_string() for index in range(min(count, MAX_ENTRIES // 4))]
    return "&[%s%s]" % (", ".join(shown), ", ... %d in all" % count if len(shown) < count else "")


class Shown:
    def __init__(self, text):
        self._text = text

    def to_string(self):
        return self._text


def is_worth_following(target):
    """Whether a reference to this type should show its value, and not its address."""
    is_struct = target.code == gdb.TYPE_CODE_STRUCT and not (target.name or "dyn ").startswith(("dyn ", "std::"))
    return is_struct or target.code in (gdb.TYPE_CODE_ARRAY, gdb.TYPE_CODE_FLT)


def printer_for(value):
    name = value.type.name or ""
    try:
        if value.type.code == gdb.TYPE_CODE_PTR and is_worth_following(value.type.target()):
            return Shown("&" + value.dereference().format_string())
        if name.startswith("&dyn core::ops::function::Fn") or "{closure_env#" in name.rsplit("::", 1)[-1]:
            return Shown("a function")
        if name.startswith(("&[nalgebra::", "&mut [nalgebra::")):
            return Shown(slice_text(value))
        if name.startswith("nalgebra::base::matrix::Matrix<"):
            return Shown(matrix_text(value))
        if name.startswith("nalgebra::geometry::quaternion::Quaternion<"):
            return Shown(quaternion_text(value))
        if name.startswith(("nalgebra::base::unit::Unit<", "nalgebra::geometry::point::OPoint<")):
            return Shown(only_field(value).format_string())
    except (gdb.error, StopIteration, TypeError, ValueError):
        pass  # A variable that has no value yet is left to gdb.
    return None


def explain_stop(event):
    frame, reached = gdb.newest_frame(), getattr(event, "breakpoints", ())
    if any(breakpoint.location == RULE for breakpoint in reached):
        gdb.execute("info args")
    if panic in reached:
        while frame is not None and not (frame.name() or "").startswith("worker::rules::"):
            frame = frame.older()
        if frame is not None:
            print("\nThis line has panicked. `c` shows why.")
            gdb.execute("frame %d" % frame.level())


gdb.objfiles()[0].pretty_printers.insert(0, printer_for)
for setting in ["confirm off", "pagination off", "print pretty on", "print frame-arguments none"]:
    gdb.execute("set " + setting)
gdb.execute("skip -rfunction ^<?(%s)::" % LIBRARIES, to_string=True)
panic = gdb.Breakpoint("core::panicking::panic_fmt", internal=True)
panic.silent = True
gdb.events.stop.connect(explain_stop)
