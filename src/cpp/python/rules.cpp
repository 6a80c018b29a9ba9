// Rules.
#include <algorithm>
#include <deque>

#include "python/bindings.hpp"
#include "python/convert.hpp"
#include "python/json.hpp"
#include "text/rules.hpp"

namespace chanfast::python {
namespace {

using namespace py::literals;

py::dict to_dict(const Rules& rules) { return written(write_rules, rules); }

Rules replace(const Rules& rules, const py::kwargs& fields) {
    return override_rules(rules, to_json(fields).object("rules"));
}

py::dict points_of(const Rules& rules) {
    py::dict points;
    for (const Cuoc cuoc : CuocIn{kBuiltInCuoc}) {
        const Price price = rules.points[cuoc];
        points[enums().cuoc[cuoc]] = rules.points.is_on(cuoc)
                                         ? py::object(py::make_tuple(price.points, price.dich))
                                         : py::bool_(false);
    }
    return points;
}

py::tuple must_call_of(const Rules& rules) {
    py::list all;
    for (const Cuoc cuoc : CuocIn{rules.must_call}) all.append(from_cuoc(cuoc, rules));
    return py::tuple(all);
}

/// The entries of `ours` that differ from those of `theirs`. Only the points are merged.
py::dict changes(const py::dict& ours, const py::dict& theirs) {
    py::dict out;
    for (const auto [key, value] : ours) {
        if (value.equal(theirs[key])) continue;
        out[key] = key.equal(py::str("points")) ? changes(ours[key], theirs[key]) : value;
    }
    return out;
}

/// The shortest of the ways to write these rules as a preset with overrides.
std::string repr(const Rules& rules) {
    std::vector<std::string> ways;
    for (const std::string_view name : kPresets) {
        std::string way = "Rules('" + std::string(name) + "'";
        for (const auto [key, value] : changes(to_dict(rules), to_dict(preset(name)))) {
            way += py::str(", {}={!r}").format(key, value).cast<std::string>();
        }
        ways.push_back(way + ")");
    }
    return std::ranges::min(ways, {}, &std::string::size);
}

PyObject* raw_seats(PyObject* self, void* /*field*/) {
    return PyLong_FromLong(value_in<Rules>(self).seats);
}

PyObject* raw_faults(PyObject* self, void* /*field*/) {
    const auto mode = static_cast<std::size_t>(value_in<Rules>(self).faults);
    return guarded([&] { return py::str(kFaultModes[mode]); });
}

PyObject* raw_flag(PyObject* self, void* field) {
    return py::bool_(value_in<Rules>(self).*static_cast<const RuleFlag*>(field)->field)
        .release()
        .ptr();
}

PyObject* raw_number(PyObject* self, void* field) {
    return PyLong_FromLong(value_in<Rules>(self).*static_cast<const RuleNumber*>(field)->field);
}

}  // namespace

void bind_rules(py::module_& module) {
    BoxedClass<Rules> rules(module, "chanfast.Rules",
                            "Rules(preset='standard', **fields)\n--\n\n"
                            "House rules: a preset, and any fields that differ from it.");
    rules
        .init(
            [](py::handle name, const py::kwargs& fields) {
                return replace(preset(to_text(name, "preset")), fields);
            },
            "preset"_a = "standard")
        .comparable<hash_of>()
        .def("__repr__", &repr)
        .def("__reduce__",
             [](const Rules& self) {
                 return py::make_tuple(
                     py::module_::import("copyreg").attr("__newobj_ex__"),
                     py::make_tuple(class_of<Rules>(), py::tuple(), to_dict(self)));
             })
        .def("replace", &replace, "These rules with some fields changed.")
        .def("to_dict", &to_dict, "The fields, ready for JSON.")
        .def(
            "callable_cuoc", [](const Rules& self) { return written(write_callable_cuoc, self); },
            "Each cước that can be called, with its names and highest count, ready for JSON.")
        .def_static(
            "from_dict", [](py::handle fields) { return read_rules(to_json(fields)); }, "fields"_a,
            "Rules from fields, which override the one named 'preset' or else the standard.");

    // The definitions must stay where they are, and the keys are literals, so they end with a zero.
    static std::deque<PyGetSetDef> fields;
    const auto add_field = [&](std::string_view key, getter get, const void* field = nullptr) {
        // NOLINTNEXTLINE(*-stringview-data-usage)
        fields.push_back({key.data(), get, nullptr, nullptr, const_cast<void*>(field)});
        rules.property_raw(fields.back());
    };
    add_field("seats", raw_seats);
    add_field("faults", raw_faults);
    for (const RuleFlag& flag : kRuleFlags) add_field(flag.key, raw_flag, &flag);
    for (const RuleNumber& number : kRuleNumbers) add_field(number.key, raw_number, &number);
    rules.property("points", &points_of, "Each cước's (points, dịch), or False where it is off.");
    rules.property("must_call", &must_call_of, "The cước that a call must not leave out.");
    rules.property(
        "pictures", [](const Rules& self) { return written(write_pictures, self); },
        "The house's own picture cước, by key.");

    py::list presets;
    for (const std::string_view name : kPresets) presets.append(name);
    rules.set("PRESETS", py::tuple(presets));
    module.def(
        "as_rules", [](py::handle given) { return to_rules(given); }, "rules"_a, py::pos_only());
}

}  // namespace chanfast::python
